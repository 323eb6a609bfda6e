import { useDialogs } from './dialogs.ts';
import { onProjectReplaced, useDocument } from './document.ts';
import { beginAction, dismissOutdated } from './notices.ts';

/** Ends each notice with its cause: an edit ends results and refusals, a dialog its own, and another project all. */
export function endNoticesWithTheirCause(): void {
  for (const type of ['pointerdown', 'keydown', 'drop']) window.addEventListener(type, beginAction, true);
  useDocument.subscribe(({ history }, before) => {
    if (history.past !== before.history.past) dismissOutdated(({ level }) => level !== 'error');
  });
  onProjectReplaced(() => dismissOutdated(() => true));
  useDialogs.subscribe(({ open }, before) => {
    const closed = before.open.filter((dialog) => !open.includes(dialog));
    dismissOutdated(({ dialog }) => closed.some(({ id }) => id === dialog));
  });
}
