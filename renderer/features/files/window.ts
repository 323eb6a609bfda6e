import { onEditorChange } from '../../editor/createStore.ts';
import { host } from '../../editor/host/host.ts';
import { notifyFailure } from '../../editor/notices.ts';
import { activeSequence } from '../../editor/selection.ts';
import type { Unsaved } from './bindings.ts';
import { openEntries } from './open.ts';
import { dropRecoveryCopy, keepForRecovery, offerRecovery } from './recovery.ts';
import { confirmLeaving } from './save.ts';
import { bindings, inTurn, rotFileOf, unsaved } from './state.ts';

function title(): string {
  const bound = rotFileOf(activeSequence()?.id ?? '') ?? bindings().projectFile;
  return `${unsaved().any ? '• ' : ''}${bound?.file.name ?? 'Untitled'} – Manikin`;
}

/** Keeps the title, the guard on closing and the recovery copy in step with the document. */
export function followDocument(): void {
  let last: Unsaved | undefined;
  const update = (): void => {
    const wanted = title();
    if (document.title !== wanted) document.title = wanted;
    // There is a new object for each document and each state of its bindings.
    const now = unsaved();
    if (now === last) return;
    if (now.any !== last?.any) void host.setUnsaved(now.any);
    last = now;
    keepForRecovery();
  };
  onEditorChange(update);
  update();
}

let isClosing = false;

async function closeIfAllowed(): Promise<void> {
  if (isClosing) return;
  isClosing = true;
  try {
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
