import { InputError } from '@manikin/shared/base/errors';
import { joinBytes } from '@manikin/shared/base/joinBytes';
import type { Bridge, Reply } from '@manikin/shared/host/bridge';
import { chunksOf, isBytes, isLarge, isParcel, itemsIn, type Parcel, replacing } from '@manikin/shared/host/bulk';
import type { HostCalls } from '@manikin/shared/host/host';
import { createQueue } from '@manikin/shared/host/queue';
import type { Host } from './pageHost.ts';

function unwrap<Value>(reply: Reply<Value>): Value {
  if ('error' in reply) throw reply.isInputError ? new InputError(reply.error) : new Error(reply.error);
  return reply.value;
}

/** Electron's main process answers every call. */
export function desktopHost(bridge: Bridge): Host {
  /** Calls keep their order, so while a large one is being sent the others wait. */
  const sending = createQueue();
  let waitingCount = 0;

  async function withParcels(args: readonly unknown[]): Promise<unknown[]> {
    const parcels: Parcel[] = [];
    for (const bytes of itemsIn(args, isBytes)) {
      const parcelChunks: number[] = [];
      for (const chunk of chunksOf(bytes)) parcelChunks.push(unwrap(await bridge.putChunk(chunk)));
      parcels.push({ parcelChunks });
    }
    return replacing(args, isBytes, () => parcels.shift()) as unknown[];
  }

  async function withBytes(result: unknown): Promise<unknown> {
    const contents = new Map<Parcel, Uint8Array>();
    for (const parcel of itemsIn(result, isParcel)) {
      const chunks: Uint8Array[] = [];
      for (const number of parcel.parcelChunks) chunks.push(unwrap(await bridge.takeChunk(number)));
      contents.set(parcel, joinBytes(chunks));
    }
    return replacing(result, isParcel, (parcel) => contents.get(parcel));
  }

  async function send(name: keyof HostCalls, args: readonly unknown[]): Promise<Reply<unknown>> {
    if (waitingCount === 0 && !isLarge(args)) return bridge.call(name, args);
    waitingCount++;
    const sent = sending(async () => ({ reply: bridge.call(name, await withParcels(args)) }));
    return (await sent.finally(() => waitingCount--)).reply;
  }

  function remote<Name extends keyof HostCalls>(name: Name): HostCalls[Name] {
    return (async (...args: unknown[]) => withBytes(unwrap(await send(name, args)))) as HostCalls[Name];
  }

  return {
    kind: 'desktop',
    listen: bridge.listen,
    filesOfDrop: async (data) => unwrap(await bridge.drop([...data.files])),
    pickFiles: remote('pickFiles'),
    pickFolder: remote('pickFolder'),
    pickSaveFile: remote('pickSaveFile'),
    listFolder: remote('listFolder'),
    read: remote('read'),
    readSibling: remote('readSibling'),
    skeletonsBeside: remote('skeletonsBeside'),
    existingIn: remote('existingIn'),
    readEarlier: remote('readEarlier'),
    versionOnDisk: remote('versionOnDisk'),
    save: remote('save'),
    writeExport: remote('writeExport'),
    recents: remote('recents'),
    addRecents: remote('addRecents'),
    clearRecents: remote('clearRecents'),
    updateRecovery: remote('updateRecovery'),
    clearRecovery: remote('clearRecovery'),
    leaveRecovery: remote('leaveRecovery'),
    recoveryCopies: remote('recoveryCopies'),
    readRecovery: remote('readRecovery'),
    discardRecovery: remote('discardRecovery'),
    takeOpenRequests: remote('takeOpenRequests'),
    setMenus: remote('setMenus'),
    setUnsaved: remote('setUnsaved'),
    closeWindow: remote('closeWindow'),
  };
}
