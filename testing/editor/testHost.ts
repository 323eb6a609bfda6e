import { InputError, messageOf } from '../../shared/base/errors.ts';
import type { Bridge, Reply } from '../../shared/host/bridge.ts';
import type { HostCalls, HostEvent } from '../../shared/host/host.ts';

/** What a desktop with no files answers. Any other call gives null, as a cancelled dialog does. */
const EMPTY_LISTS = ['pickFiles', 'recents', 'recoveryCopies', 'takeOpenRequests', 'existingIn', 'skeletonsBeside'];

const listeners: ((event: HostEvent) => void)[] = [];

/** Stands in for Electron's main process. */
export const testHost = {
  /** Set a call here to answer it: `host.answers.pickSaveFile = async () => file`. */
  answers: {} as Partial<HostCalls>,
  /** Every call so far. */
  calls: [] as { name: keyof HostCalls; args: readonly unknown[] }[],
  send(event: HostEvent): void {
    for (const listener of listeners) listener(event);
  },
  bridge: {
    async call(name, args): Promise<Reply<unknown>> {
      testHost.calls.push({ name, args });
      const answer = testHost.answers[name] as ((...args: readonly unknown[]) => unknown) | undefined;
      try {
        return { value: answer ? await answer(...args) : EMPTY_LISTS.includes(name) ? [] : null };
      } catch (error) {
        return { error: messageOf(error), isInputError: error instanceof InputError };
      }
    },
    drop: async () => ({ value: [] }),
    listen: (listener) => void listeners.push(listener),
  } as Bridge,
};
