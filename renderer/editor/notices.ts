import { InputError, messageOf } from '@manikin/shared/base/errors';
import { fleetingStore } from './createStore.ts';

export interface Notice {
  readonly id: number;
  /** Errors stay until they are dismissed. */
  readonly level: 'info' | 'warning' | 'error';
  readonly text: string;
}

const MOST_SHOWN = 4;
const SHOWN_FOR_MS = { info: 4000, warning: 9000 };

export const useNotices = fleetingStore<{ notices: readonly Notice[] }>({ notices: [] });
let lastId = 0;

export function dismissNotice(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

export function notify(text: string, level: Notice['level'] = 'info'): void {
  const id = ++lastId;
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((notice) => notice.text !== text), { id, level, text }].slice(-MOST_SHOWN),
  }));
  if (level !== 'error') setTimeout(() => dismissNotice(id), SHOWN_FOR_MS[level]);
}

/** Shows a failure. One that is not the user's to mend is also reported as uncaught, so that tests see it. */
export function notifyFailure(error: unknown): void {
  const isRefusal = error instanceof InputError;
  notify(messageOf(error), isRefusal ? 'warning' : 'error');
  if (!isRefusal) reportError(error);
}
