import { InputError, messageOf } from '@manikin/shared/base/errors';
import { CHANNELS, type Reply } from '@manikin/shared/host/bridge';
import type { HostCalls } from '@manikin/shared/host/host';
import { CALL_SCHEMAS, DROP_SCHEMA } from '@manikin/shared/host/schemas';
import type { IpcMainInvokeEvent, WebContents } from 'electron';
import { ChunkStore } from './chunkStore.ts';
import type { Grants } from './grants.ts';
import { PAGE_ORIGIN } from './pageProtocol.ts';

function isCallName(name: unknown): name is keyof HostCalls {
  return typeof name === 'string' && Object.hasOwn(CALL_SCHEMAS, name);
}

/** Answers the page's top frame, and only calls whose arguments pass their schema. */
export function answerPage(contents: WebContents, calls: HostCalls, grants: Grants): void {
  async function reply(event: IpcMainInvokeEvent, work: () => Promise<unknown>): Promise<Reply<unknown>> {
    try {
      const frame = event.senderFrame;
      if (frame?.origin !== PAGE_ORIGIN || frame.parent) throw new Error('Only the editor may call the host.');
      return { value: await work() };
    } catch (error) {
      return { error: messageOf(error), isInputError: error instanceof InputError };
    }
  }

  const chunks = new ChunkStore();
  contents.on('did-navigate', () => chunks.clear());
  contents.ipc.handle(CHANNELS.putChunk, (event, chunk: unknown) => reply(event, async () => chunks.put(chunk)));
  contents.ipc.handle(CHANNELS.takeChunk, (event, number: unknown) => reply(event, async () => chunks.take(number)));
  contents.ipc.handle(CHANNELS.call, (event, name: unknown, args: unknown) =>
    reply(event, async () => {
      if (!isCallName(name)) throw new Error('The host has no such call.');
      const parsed = CALL_SCHEMAS[name].safeParse(chunks.received(args));
      if (!parsed.success) throw new Error(`The arguments of ${name} are not valid.`);
      return chunks.toSend(await Reflect.apply(calls[name], calls, parsed.data));
    }),
  );
  contents.ipc.handle(CHANNELS.drop, (event, paths: unknown) =>
    reply(event, () => grants.grantAll(DROP_SCHEMA.parse(paths))),
  );
}
