import type { FileRef, HostCalls, HostEvent } from './host.ts';

export const CHANNELS = { call: 'host:call', drop: 'host:drop', event: 'host:event' } as const;

/** The page's one global in Electron. */
export const BRIDGE_NAME = 'manikinHost';

/** Errors lose their class between processes, so a failure is sent as data. */
export type Reply<Value> = { readonly value: Value } | { readonly error: string; readonly isInputError: boolean };

/** What the preload script gives the page. */
export interface Bridge {
  call(name: keyof HostCalls, args: readonly unknown[]): Promise<Reply<unknown>>;
  /** Only a file that the user really dropped has a path, and only the preload script can see it. */
  drop(files: readonly File[]): Promise<Reply<FileRef[]>>;
  listen(listener: (event: HostEvent) => void): void;
}
