/** A file or folder that the user chose. Its handle is all that the page knows of where it is. */
export interface FileRef {
  /** The same for the same file, however it was reached. */
  readonly handle: string;
  readonly name: string;
  readonly kind: 'file' | 'folder';
}

/** Equal for equal contents. */
export type FileVersion = string;

export interface RecentFile extends FileRef {
  /** The folder that holds it, for display. */
  readonly location: string;
}

export interface FileFilter {
  readonly name: string;
  /** Without dots. A typed name with none of the dialog's gets that of the suggested name. */
  readonly extensions: readonly string[];
}

export interface NamedBytes {
  /** A file name, never a path. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export type MenuItem =
  | { readonly kind: 'separator' }
  | { readonly kind: 'submenu'; readonly label: string; readonly items: readonly MenuItem[] }
  | {
      readonly kind: 'command';
      readonly id: string;
      readonly label: string;
      readonly enabled: boolean;
      readonly checked?: boolean;
      /** In Electron's notation. It is only shown: the page handles the keys. */
      readonly accelerator?: string;
    };

export interface Menu {
  readonly label: string;
  readonly items: readonly MenuItem[];
}

/** A step from one recovery copy to the next. Parts are named pieces of the document, sent once and kept until dropped. */
export interface RecoveryUpdate {
  readonly added: Readonly<Record<string, Uint8Array>>;
  /** Every part of the new copy. */
  readonly parts: readonly string[];
  /** The files that the work is bound to, which stay reachable by these handles after a restart. */
  readonly handles: readonly string[];
  /** Says how the parts go together. */
  readonly index: string;
}

export interface RecoveryCopy {
  readonly id: string;
  /** In ms since 1970. */
  readonly time: number;
  readonly index: string;
}

/** Changes are carried out in the order of the calls. */
export interface RecoveryCalls {
  updateRecovery(update: RecoveryUpdate): Promise<void>;
  /** Removes this page's own recovery copy. */
  clearRecovery(): Promise<void>;
  /** Leaves this page's copy to be offered later. The next update starts another. */
  leaveRecovery(): Promise<void>;
  /** Copies that earlier pages left, newest first. */
  recoveryCopies(): Promise<RecoveryCopy[]>;
  /** A copy's parts. Its handles work again. */
  readRecovery(id: string): Promise<Record<string, Uint8Array>>;
  discardRecovery(id: string): Promise<void>;
}

/** What the page may ask of the platform. A failure that the user can mend rejects with an `InputError`. */
export interface HostCalls extends RecoveryCalls {
  /** Empty if cancelled. */
  pickFiles(title: string, filters: readonly FileFilter[]): Promise<FileRef[]>;
  /** A folder to read, or one to write into, which in a browser is the zip `zipName`.zip. Null if cancelled. */
  pickFolder(title: string, purpose: 'open' | 'save', zipName?: string): Promise<FileRef | null>;
  /** Null if cancelled. The dialog has asked about replacing an existing file. */
  pickSaveFile(title: string, suggestedName: string, filters: readonly FileFilter[]): Promise<FileRef | null>;
  /** The files directly in a folder, by name. */
  listFolder(folder: string): Promise<FileRef[]>;
  read(file: string): Promise<{ readonly bytes: Uint8Array; readonly version: FileVersion }>;
  /** A file that a glTF file refers to, in its own folder or below. The path is already percent-decoded. */
  readSibling(file: string, relativePath: string): Promise<Uint8Array>;
  /** The `.skeleton` files in a `.clip` file's folder. */
  skeletonsBeside(clip: string): Promise<FileRef[]>;
  /** Those of these names that a folder chosen for saving holds already. */
  existingIn(folder: string, names: readonly string[]): Promise<string[]>;
  /** An engine's file that an earlier export wrote into a folder chosen for saving, or null if there is none. */
  readEarlier(folder: string, name: string): Promise<Uint8Array | null>;
  /** Null if the file is gone. */
  versionOnDisk(file: string): Promise<FileVersion | null>;
  /** Saves a document atomically. The first time that it overwrites a file, it keeps a backup. */
  save(file: string, bytes: Uint8Array): Promise<FileVersion>;
  /**
   * Writes one file to a chosen file, whatever its own name, or any number into a chosen folder. It can be repeated.
   * A source that it replaces is kept as a backup.
   */
  writeExport(target: string, files: readonly NamedBytes[]): Promise<void>;

  /** Newest first. */
  recents(): Promise<RecentFile[]>;
  addRecents(handles: readonly string[]): Promise<void>;
  clearRecents(): Promise<void>;

  /** What was given on the command line or by the system since the last call. */
  takeOpenRequests(): Promise<FileRef[]>;
  setMenus(menus: readonly Menu[]): Promise<void>;
  /** While there are unsaved changes, closing the window waits for `closeWindow`. */
  setUnsaved(unsaved: boolean): Promise<void>;
  closeWindow(): Promise<void>;
}

export type HostEvent =
  | { readonly kind: 'command'; readonly id: string }
  /** `takeOpenRequests` has something new. */
  | { readonly kind: 'openRequested' }
  | { readonly kind: 'closeRequested' };
