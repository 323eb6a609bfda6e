import { InputError, messageOf } from '@manikin/shared/base/errors';
import { fleetingStore } from './createStore.ts';
import { useDialogs } from './dialogs.ts';

export interface Notice {
  readonly id: number;
  /** Errors do not time out. */
  readonly level: 'info' | 'warning' | 'error';
  readonly text: string;
  /** The number of the user's action that led to it. Nothing else that the action does takes it away. */
  readonly action: number;
  /** The id of the command that raised it. Running that again takes it away. */
  readonly command?: string;
  /** The id of the dialog that was on top. It is shown there while that is open. */
  readonly dialog?: number;
}

const MAX_SHOWN = 4;
const SHOWN_FOR_MS = { info: 4000, warning: 9000 };

export const useNotices = fleetingStore<{ notices: readonly Notice[] }>({ notices: [] });

let lastId = 0;
let action = 0;
let runningCommand: string | undefined;

function dismissWhere(isOver: (notice: Notice) => boolean): void {
  const { notices } = useNotices.getState();
  if (notices.some(isOver)) useNotices.setState({ notices: notices.filter((notice) => !isOver(notice)) });
}

export function dismissNotice(id: number): void {
  dismissWhere((notice) => notice.id === id);
}

/** Gives the notice's id, for a caller that knows when its cause has passed. */
export function notify(text: string, level: Notice['level'] = 'info'): number {
  const id = ++lastId;
  const added = { id, level, text, action, command: runningCommand, dialog: useDialogs.getState().open.at(-1)?.id };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((notice) => notice.text !== text), added].slice(-MAX_SHOWN),
  }));
  if (level !== 'error') setTimeout(() => dismissNotice(id), SHOWN_FOR_MS[level]);
  return id;
}

/** Shows a failure. One that is not the user's to mend is also reported as uncaught, so that tests see it. */
export function notifyFailure(error: unknown): void {
  const isRefusal = error instanceof InputError;
  notify(messageOf(error), isRefusal ? 'warning' : 'error');
  if (!isRefusal) reportError(error);
}

/** The user has pressed a key or a button, or dropped something. */
export function beginAction(): void {
  action++;
}

/** Runs a command as an action of its own, which replaces what its last run said. */
export async function asCommand(id: string, run: () => unknown): Promise<void> {
  beginAction();
  dismissWhere(({ command }) => command === id);
  runningCommand = id;
  try {
    await run();
  } catch (error) {
    runningCommand = id;
    notifyFailure(error);
  } finally {
    if (runningCommand === id) runningCommand = undefined;
  }
}

/** Takes away notices of earlier actions, which described a state of things that has now changed. */
export function dismissOutdated(isOutdated: (notice: Notice) => boolean): void {
  dismissWhere((notice) => notice.action < action && isOutdated(notice));
}
