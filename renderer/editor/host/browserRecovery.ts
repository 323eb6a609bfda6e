import type { HostCalls, RecoveryCopy } from '@manikin/shared/host/host';
import { createQueue } from '@manikin/shared/host/queue';
import { createStore, delMany, getMany, keys, setMany } from 'idb-keyval';

type RecoveryCalls = Pick<
  HostCalls,
  'updateRecovery' | 'clearRecovery' | 'recoveryCopies' | 'readRecovery' | 'discardRecovery'
>;

/** Keeps each copy in IndexedDB: its description under its id, and its parts under "id/name". */
export function browserRecovery(): RecoveryCalls {
  const store = createStore('manikin', 'recovery');
  const queue = createQueue();
  const ownId = crypto.getRandomValues(new Uint32Array(2)).join('-');
  /** Held until the tab ends, which tells other tabs that this copy is not theirs to offer. Plain http has no locks. */
  const locks: LockManager | undefined = globalThis.navigator?.locks;
  void locks?.request(ownId, () => new Promise(() => {}));

  const partKeys = async (id: string): Promise<string[]> =>
    (await keys<string>(store)).filter((key) => key.startsWith(`${id}/`));
  const remove = (id: string): Promise<void> => queue(async () => delMany([id, ...(await partKeys(id))], store));

  return {
    updateRecovery: ({ added, parts, index }) =>
      queue(async () => {
        const copy: RecoveryCopy = { id: ownId, time: Date.now(), index };
        const entries = Object.entries(added).map(([name, bytes]): [string, unknown] => [`${ownId}/${name}`, bytes]);
        await setMany([...entries, [ownId, copy]], store);
        const wanted = new Set(parts.map((name) => `${ownId}/${name}`));
        const stale = (await partKeys(ownId)).filter((key) => !wanted.has(key));
        await delMany(stale, store);
      }),

    clearRecovery: () => remove(ownId),
    discardRecovery: remove,

    recoveryCopies: async () => {
      const inUse = [ownId, ...((await locks?.query())?.held ?? []).map(({ name }) => name)];
      const ids = (await keys<string>(store)).filter((key) => !key.includes('/') && !inUse.includes(key));
      const copies = await getMany<RecoveryCopy>(ids, store);
      return copies.filter((copy) => copy !== undefined).sort((a, b) => b.time - a.time);
    },

    readRecovery: async (id) => {
      const names = await partKeys(id);
      const contents = await getMany<Uint8Array>(names, store);
      return Object.fromEntries(
        names.map((key, index) => [key.slice(id.length + 1), contents[index] ?? new Uint8Array()]),
      );
    },
  };
}
