import type { FileRef } from '@manikin/shared/host/host';

/** How a feature opens files of its own kinds, whether they come by dialog, drop, command line or the recent list. */
export interface Opener {
  /** For the dialog's list of kinds: "Motion capture". */
  readonly name: string;
  /** In lower case, without dots. */
  readonly extensions: readonly string[];
  /**
   * Gets all the files of its kinds that were opened together. It reads them through the host.
   * @param fail Reports one file's error, so that the rest can go on. An error that is thrown is reported too.
   */
  open(files: readonly FileRef[], fail: (file: FileRef, error: unknown) => void): Promise<void>;
}

const openers: Opener[] = [];

export function registerOpener(opener: Opener): void {
  openers.push(opener);
}

export function registeredOpeners(): readonly Opener[] {
  return openers;
}
