import type { RecoveryCalls, RecoveryCopy } from '@manikin/shared/host/host';
import { createStore, del, get, getMany, keys, promisifyRequest } from 'idb-keyval';
import { type BrowserDisk, randomId } from './browserDisk.ts';
import type { DiskEntry } from './browserPickers.ts';
import { ServerCopies } from './servedPage.ts';

interface StoredCopy extends RecoveryCopy {
  /** The files on disk that the work is bound to, by handle. */
  readonly entries?: Readonly<Record<string, DiskEntry | undefined>>;
}

/** Under this and its id is the time when a copy was removed, until the server has been told. */
const REMOVED = 'removed/';

/** Held until the tab ends or lets go, which tells other tabs that a copy is not theirs to offer. Plain http has no locks. */
const locks: LockManager | undefined = globalThis.navigator?.locks;

function ownCopy(): { readonly id: string; release(): void } {
  const id = randomId();
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  void locks?.request(id, () => released);
  return { id, release };
}

/** Keeps each copy in IndexedDB, with its description under its id and its parts under "id/name", and on the server. */
export function browserRecovery(disk: BrowserDisk): RecoveryCalls {
  const store = createStore('manikin', 'recovery');
  const server = new ServerCopies();
  let own = ownCopy();
  let ownParts: readonly string[] = [];

  /** One transaction, committed at once, so that it is carried out even if the page is closing. They keep their order. */
  function change(work: (records: IDBObjectStore) => void): Promise<void> {
    return store('readwrite', (records) => {
      work(records);
      records.transaction.commit();
      return promisifyRequest(records.transaction);
    });
  }

  function removeHere(id: string): Promise<void> {
    return change((records) => {
      records.delete(id);
      records.delete(IDBKeyRange.bound(`${id}/`, `${id}/\uffff`));
      records.put(Date.now(), REMOVED + id);
    });
  }

  async function removeFromServer(id: string, everywhere: boolean): Promise<void> {
    if (await server.remove(id, everywhere)) await del(REMOVED + id, store);
  }

  async function remove(id: string, everywhere: boolean): Promise<void> {
    const here = removeHere(id);
    void removeFromServer(id, everywhere);
    await here;
  }

  return {
    updateRecovery: (update) => {
      const { id } = own;
      const entries = Object.fromEntries(update.handles.map((handle) => [handle, disk.entryOf(handle)]));
      const wanted = new Set(update.parts);
      const stale = ownParts.filter((name) => !wanted.has(name));
      ownParts = update.parts;
      server.update(id, update);
      return change((records) => {
        for (const [name, bytes] of Object.entries(update.added)) records.put(bytes, `${id}/${name}`);
        for (const name of stale) records.delete(`${id}/${name}`);
        records.delete(REMOVED + id);
        records.put({ id, time: Date.now(), index: update.index, entries } satisfies StoredCopy, id);
      });
    },

    clearRecovery: () => remove(own.id, false),
    discardRecovery: (id) => remove(id, true),

    leaveRecovery: async () => {
      own.release();
      own = ownCopy();
      ownParts = [];
    },

    recoveryCopies: async () => {
      const served = await server.list();
      const inUse = [own.id, ...((await locks?.query())?.held ?? []).map(({ name }) => name)];
      const ids = (await keys<string>(store)).filter((key) => !key.includes('/') && !inUse.includes(key));
      const copies = new Map<string, RecoveryCopy>();
      for (const copy of served.copies.filter(({ id }) => !inUse.includes(id))) {
        const removed = await get<number>(REMOVED + copy.id, store);
        if (removed !== undefined && removed >= copy.time) void removeFromServer(copy.id, true);
        else copies.set(copy.id, copy);
      }
      // The browser's own copy is never behind the server's.
      for (const copy of await getMany<StoredCopy | undefined>(ids, store)) {
        if (copy && served.discarded[copy.id] >= copy.time) await remove(copy.id, false);
        else if (copy) copies.set(copy.id, copy);
      }
      return [...copies.values()].sort((a, b) => b.time - a.time);
    },

    readRecovery: async (id) => {
      const copy = await get<StoredCopy>(id, store);
      if (!copy) return server.read(id);
      for (const [handle, entry] of Object.entries(copy.entries ?? {})) if (entry) disk.restore(handle, entry);
      const names = (await keys<string>(store)).filter((key) => key.startsWith(`${id}/`));
      const contents = await getMany<Uint8Array>(names, store);
      return Object.fromEntries(
        names.map((key, index) => [key.slice(id.length + 1), contents[index] ?? new Uint8Array()]),
      );
    },
  };
}
