import { CHUNK_BYTES, isLarge } from '@manikin/shared/host/bulk';
import { expect, test } from 'vitest';
import { ChunkStore } from '../../../electron/chunkStore.ts';
import { desktopHost } from './desktopHost.ts';

test('large bytes go each way in small messages, and a later call does not overtake them', async () => {
  const store = new ChunkStore();
  const bytes = new Uint8Array(2.5 * CHUNK_BYTES);
  for (let at = 0; at < bytes.length; at += 1000) bytes[at] = at % 251;
  const arrived = [];
  const send = async (message) => {
    expect(isLarge(message)).toBe(false);
    return { value: message };
  };
  const host = desktopHost({
    putChunk: async (chunk) => send(store.put((await send(chunk)).value)),
    takeChunk: (number) => send(store.take(number)),
    call(name, args) {
      arrived.push([name, store.received(args)]);
      return send(args).then(() => send(store.toSend(name === 'read' ? { bytes, version: '1' } : undefined)));
    },
  });

  await Promise.all([host.updateRecovery({ added: { a: bytes }, parts: ['a'] }), host.clearRecovery()]);
  expect(arrived.map(([name]) => name)).toEqual(['updateRecovery', 'clearRecovery']);
  expect(Buffer.compare(arrived[0][1][0].added.a, bytes)).toBe(0);
  expect(Buffer.compare((await host.read('')).bytes, bytes)).toBe(0);
});
