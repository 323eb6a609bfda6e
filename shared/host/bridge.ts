import type { FileRef, HostCalls, HostEvent } from './host.ts';

export const CHANNELS = {
  call: 'host:call',
  putChunk: 'host:putChunk',
  takeChunk: 'host:takeChunk',
  drop: 'host:drop',
  event: 'host:event',
} as const;

/** The page's one global in Electron. */
export const BRIDGE_NAME = 'manikinHost';

/** Errors lose their class between processes, so a failure is sent as data. */
export type Reply<Value> = { readonly value: Value } | { readonly error: string; readonly isInputError: boolean };

/** What the preload script gives the page. */
export interface Bridge {
  call(name: keyof HostCalls, args: readonly unknown[]): Promise<Reply<unknown>>;
  /** For the bytes of large calls and replies. Gives the number that stands for the chunk. */
  putChunk(chunk: Uint8Array): Promise<Reply<number>>;
  takeChunk(number: number): Promise<Reply<Uint8Array>>;
  /** Only a file that the user really dropped has a path, and only the preload script can see it. */
  drop(files: readonly File[]): Promise<Reply<FileRef[]>>;
  listen(listener: (event: HostEvent) => void): void;
}
