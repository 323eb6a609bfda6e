import { InputError } from '@manikin/shared/base/errors';
import type { Bridge, Reply } from '@manikin/shared/host/bridge';
import type { HostCalls } from '@manikin/shared/host/host';
import type { Host } from './pageHost.ts';

function unwrap<Value>(reply: Reply<Value>): Value {
  if ('error' in reply) throw reply.isInputError ? new InputError(reply.error) : new Error(reply.error);
  return reply.value;
}

/** Electron's main process answers every call. */
export function desktopHost(bridge: Bridge): Host {
  function remote<Name extends keyof HostCalls>(name: Name): HostCalls[Name] {
    return (async (...args: unknown[]) => unwrap(await bridge.call(name, args))) as HostCalls[Name];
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
