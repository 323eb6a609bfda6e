import { randomUUID } from 'node:crypto';
import { createRecoveryStore } from '@manikin/files/recoveryStore';
import type { RecoveryCalls } from '@manikin/shared/host/host';
import type { Grants } from './grants.ts';

export interface Recovery {
  readonly calls: RecoveryCalls;
  /** For a new page, which is offered the last one's copy and keeps one of its own. */
  startNewCopy(): void;
  /** Resolves once everything asked so far is on disk. */
  settled(): Promise<void>;
}

export function createRecovery(root: string, grants: Grants): Recovery {
  const store = createRecoveryStore(root);
  let ownId: string = randomUUID();

  function startNewCopy(): void {
    ownId = randomUUID();
  }

  const calls: RecoveryCalls = {
    updateRecovery: async (update) =>
      store.update(ownId, update, Object.fromEntries(update.handles.map((handle) => [handle, grants.pathOf(handle)]))),
    clearRecovery: () => store.remove(ownId),
    leaveRecovery: async () => startNewCopy(),
    discardRecovery: store.remove,
    recoveryCopies: async () => (await store.list()).filter(({ id }) => id !== ownId),
    readRecovery: async (id) => {
      const { parts, paths } = await store.read(id);
      for (const [handle, path] of Object.entries(paths)) grants.restore(handle, path);
      return parts;
    },
  };

  return { calls, startNewCopy, settled: store.settled };
}
