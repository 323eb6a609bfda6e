import type { FileRef, HostCalls, HostEvent } from '@manikin/shared/host/host';

/** The platform, as the page sees it. */
export interface Host extends HostCalls {
  /** A desktop host has native menus and real files. A browser one saves by download. */
  readonly kind: 'desktop' | 'browser';
  /** Must be called during the drop event, after which its data is gone. */
  filesOfDrop(data: DataTransfer): Promise<FileRef[]>;
  listen(listener: (event: HostEvent) => void): void;
}
