import type { FileRef, HostCalls, HostEvent, NamedBytes } from '@manikin/shared/host/host';

/** A browser's way with files that it cannot write in place. It never learns whether a download arrived. */
export interface Downloads {
  /** Whether `save` cannot reach this file. The browser may ask the user's leave to write to it. */
  areNeededFor(file: string): Promise<boolean>;
  /** Gives one file as it is, or several as a zip of this name. Returns the name of the download. */
  give(files: readonly NamedBytes[], zipName: string): string;
  /** The old contents of files that were saved in place where no backup could be put beside them, newest first. */
  backups(): Promise<NamedBytes[]>;
}

/** The platform, as the page sees it. */
export interface Host extends HostCalls {
  /** A desktop host has native menus and recent files. */
  readonly kind: 'desktop' | 'browser';
  /** Absent on the desktop. */
  readonly downloads?: Downloads;
  /** Must be called during the drop event, after which its data is gone. */
  filesOfDrop(data: DataTransfer): Promise<FileRef[]>;
  listen(listener: (event: HostEvent) => void): void;
}
