import type { CopySummary } from '@manikin/shared/formats/recovery/copy';
import type { RecoveryCopy } from '@manikin/shared/host/host';
import { ask } from '../../editor/ask.tsx';
import { host } from '../../editor/host/host.ts';
import { notify, notifyFailure } from '../../editor/notices.ts';
import { selectSequence } from '../../editor/selection.ts';
import { keepNow } from './autosave.ts';
import { startWorkspace } from './documentOpeners.ts';
import { withProgress } from './FileProgress.tsx';
import { bindingsOf } from './keptFiles.ts';
import { confirmLeaving } from './save.ts';
import { loadCodec } from './state.ts';

/** Gives false if the user backed out. */
async function recover(copy: RecoveryCopy): Promise<boolean> {
  const { readCopy } = await loadCodec();
  const work = await withProgress('Recovering', readCopy(copy.index, await host.readRecovery(copy.id)));
  if (!work || !(await confirmLeaving())) return false;
  const { project, files } = work;
  startWorkspace(project, bindingsOf(project, files));
  if (files.selected !== null) selectSequence(files.selected);
  // The old copy goes only once this page has one of its own.
  if (await keepNow()) await host.discardRecovery(copy.id);
  notify('Your work is recovered. It is not saved yet.');
  return true;
}

function summaryOf({ index }: RecoveryCopy): CopySummary {
  try {
    return { unsavedNames: [], ...JSON.parse(index) };
  } catch {
    return { unsavedNames: ['This copy is damaged.'] };
  }
}

/** Null if the dialog was closed. */
function askAbout(copy: RecoveryCopy, position: string): Promise<'recover' | 'later' | 'discard' | null> {
  const { unsavedNames, wasDownloaded } = summaryOf(copy);
  const time = new Date(copy.time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return ask({
    title: `Recover unsaved work?${position}`,
    message: wasDownloaded
      ? `These were downloaded on ${time}. If the download arrived, this copy can be discarded.`
      : `These were not saved. The last change was on ${time}.`,
    details: unsavedNames,
    choices: [
      { label: 'Discard', value: 'discard', variant: 'danger' },
      { label: 'Not now', value: 'later' },
      { label: 'Recover', value: 'recover', variant: 'primary' },
    ] as const,
  });
}

/** Offers every copy, newest first, until one is recovered or the dialog is closed. Gives how many there were. */
export async function offerRecovery(): Promise<number> {
  const copies = await host.recoveryCopies();
  for (const [at, copy] of copies.entries()) {
    const choice = await askAbout(copy, copies.length > 1 ? ` (${at + 1} of ${copies.length})` : '');
    if (choice === null) break;
    if (choice === 'discard') await host.discardRecovery(copy.id);
    // A copy that cannot be read stays, and does not stand in the way of the others.
    if (choice === 'recover' && (await recover(copy).catch(notifyFailure))) break;
  }
  const waiting = copies.length > 0 ? (await host.recoveryCopies()).length : 0;
  if (waiting > 0) notify('Unsaved work is still waiting under File > Recover unsaved work.');
  return copies.length;
}
