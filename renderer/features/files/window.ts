import { onEditorChange } from '../../editor/createStore.ts';
import { host } from '../../editor/host/host.ts';
import { fetchServedFiles } from '../../editor/host/servedPage.ts';
import { useLaunch } from '../../editor/launch.ts';
import { notifyFailure } from '../../editor/notices.ts';
import { poseSource, setPoseSource } from '../../editor/playback.ts';
import { activeSequence } from '../../editor/selection.ts';
import { confirmTyping, isTyping, onTypingChange } from '../../ui/typing.ts';
import { dropRecoveryCopy, flushRecoveryCopy, keepForRecovery } from './autosave.ts';
import type { Unsaved } from './bindings.ts';
import { openEntries } from './open.ts';
import { offerRecovery } from './recovery.ts';
import { confirmLeaving } from './save.ts';
import { bindings, inTurn, loadCodec, rotFileOf, unsaved } from './state.ts';

function title(): string {
  const bound = rotFileOf(activeSequence()?.id ?? '') ?? bindings().projectFile;
  return `${unsaved().any ? '• ' : ''}${bound?.file.name ?? 'Untitled'} – Manikin`;
}

function isRecording(): boolean {
  return poseSource()?.holdsWork?.() ?? false;
}

function hasWorkToLose(): boolean {
  return unsaved().any || isRecording() || isTyping();
}

/** Keeps the title, the guard on closing and the recovery copy in step with the document. */
export function followDocument(): void {
  let last: Unsaved | undefined;
  let isGuarded: boolean | undefined;
  const update = (): void => {
    const wanted = title();
    if (document.title !== wanted) document.title = wanted;
    if (isGuarded !== hasWorkToLose()) {
      isGuarded = hasWorkToLose();
      void host.setUnsaved(isGuarded);
    }
    // There is a new object for each document and each state of its bindings.
    const now = unsaved();
    if (now === last) return;
    last = now;
    keepForRecovery();
  };
  onEditorChange(update);
  onTypingChange(update);
  update();
}

/** Makes sure of the recovery copy whenever the page may be about to end, and of the code that saving needs. */
export function guardPage(): void {
  window.addEventListener('beforeunload', (event) => {
    confirmTyping();
    // A recording joins the document as it stops.
    if (isRecording()) setPoseSource(null);
    flushRecoveryCopy();
    if (host.kind === 'browser' && unsaved().any) event.preventDefault();
  });
  window.addEventListener('pagehide', flushRecoveryCopy);
  document.addEventListener('visibilitychange', flushRecoveryCopy);
  window.addEventListener('vite:preloadError', ({ payload }) => {
    payload.message =
      'That part of the editor could not be loaded. If its server has stopped, save your work, start the server again and reload the page.';
  });
  const stop = useLaunch.subscribe(() => {
    stop();
    loadCodec().then(fetchServedFiles, notifyFailure);
  });
}

let isClosing = false;

async function closeIfAllowed(): Promise<void> {
  if (isClosing) return;
  isClosing = true;
  try {
    confirmTyping();
    if (!(await inTurn(confirmLeaving))) return;
    await dropRecoveryCopy().catch(notifyFailure);
    await host.closeWindow();
  } finally {
    isClosing = false;
  }
}

async function openRequested(): Promise<void> {
  await openEntries(await host.takeOpenRequests());
}

/** Offers recovery, then opens what the command line named, and from then on does what the system asks. */
export function answerSystem(): void {
  host.listen(({ kind }) => {
    if (kind === 'closeRequested') closeIfAllowed().catch(notifyFailure);
    if (kind === 'openRequested') openRequested().catch(notifyFailure);
  });
  inTurn(offerRecovery).catch(notifyFailure).then(openRequested).catch(notifyFailure);
}
