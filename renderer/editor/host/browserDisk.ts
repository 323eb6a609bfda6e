import { fileError, InputError, messageOf } from '@manikin/shared/base/errors';
import { LIMITS } from '@manikin/shared/base/limits';
import { checkFileSize } from '@manikin/shared/formats/common/fileRules';
import type { FileVersion, NamedBytes } from '@manikin/shared/host/host';
import { fileSave } from 'browser-fs-access';
import { createStore, delMany, entries, set } from 'idb-keyval';
import { type DiskEntry, isNamed, prompting } from './browserPickers.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** Of the backups that the browser itself holds. Past this, the oldest go. */
const MAX_BACKUP_BYTES = LIMITS.fileBytes;

const backupStore = createStore('manikin-backups', 'backups');

export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

async function versionOf(bytes: Uint8Array): Promise<FileVersion> {
  return new Uint32Array(await crypto.subtle.digest('SHA-256', bytes as Bytes), 0, 4).join('-');
}

async function explaining<Result>(name: string, action: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = isNamed(error, 'NotFoundError') ? 'it, or its folder, is no longer there.' : messageOf(error);
    throw fileError(name, null, `cannot be ${action}: ${cause}`);
  }
}

/** Null if the file is gone. */
async function bytesIfPresent(handle: FileSystemFileHandle): Promise<Bytes | null> {
  try {
    const file = await handle.getFile();
    checkFileSize(file.name, file.size);
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    if (isNamed(error, 'NotFoundError')) return null;
    throw error;
  }
}

/** The browser writes beside the file and then swaps the two, so one of them is always whole. */
async function write(file: FileSystemFileHandle, contents: Blob): Promise<void> {
  await fileSave(contents, { fileName: file.name }, file, true);
}

/** Newest first, by the time in ms and the file's name. */
async function heldBackups(): Promise<[key: [time: number, name: string], contents: Blob][]> {
  return (await entries<[number, string], Blob>(backupStore)).reverse();
}

/** As on the desktop, the first backup is never replaced. With no folder to put one in, the browser holds it. */
async function backUp({ file, folder }: DiskEntry, old: Blob): Promise<void> {
  if (folder) {
    const hasFirst = await folder.getFileHandle(`${file.name}.bak`).then(Boolean, () => false);
    return write(await folder.getFileHandle(`${file.name}.${hasFirst ? 'bak2' : 'bak'}`, { create: true }), old);
  }
  await set([Date.now(), file.name], old, backupStore);
  let total = 0;
  const tooOld = (await heldBackups()).filter(([, { size }]) => {
    total += size;
    return total > MAX_BACKUP_BYTES;
  });
  await delMany(
    tooOld.map(([key]) => key),
    backupStore,
  );
}

export async function backups(): Promise<NamedBytes[]> {
  const held = await heldBackups();
  return Promise.all(held.map(async ([[, name], blob]) => ({ name, bytes: new Uint8Array(await blob.arrayBuffer()) })));
}

/** The files that this page can read and write in place, by handle. */
export class BrowserDisk {
  readonly #entries = new Map<string, DiskEntry>();
  /** What each file held when it was last read or saved here. */
  readonly #contents = new Map<string, Blob>();
  /** For each file that has a backup from this page, what was last saved to it. */
  readonly #savedSinceBackup = new Map<string, FileVersion>();

  /** The same file always gets the same handle, which ends with its name. */
  async add(entry: DiskEntry): Promise<string> {
    let handle = `${randomId()}/${entry.file.name}`;
    for (const [known, { file }] of this.#entries) {
      if (file.name === entry.file.name && (await file.isSameEntry(entry.file))) handle = known;
    }
    if (entry.folder || !this.#entries.get(handle)?.folder) this.#entries.set(handle, entry);
    return handle;
  }

  /** For a file from the save dialog, which empties it at once. If we know what it held, that is put back. */
  async addChosen(file: FileSystemFileHandle): Promise<string> {
    const handle = await this.add({ file });
    const contents = this.#contents.get(handle);
    if (contents && (await file.getFile()).size === 0) await write(file, contents);
    return handle;
  }

  entryOf(handle: string): DiskEntry | undefined {
    return this.#entries.get(handle);
  }

  /** Gives back a handle from an earlier page. */
  restore(handle: string, entry: DiskEntry): void {
    this.#entries.set(handle, entry);
  }

  #known(handle: string): DiskEntry {
    const entry = this.#entries.get(handle);
    if (!entry) throw new Error('No such file was chosen.');
    return entry;
  }

  /** Asks the user's leave if it must: once for a whole folder. */
  async mayWrite(handle: string): Promise<boolean> {
    const entry = this.#entries.get(handle);
    if (!entry) return false;
    const place = entry.folder ?? entry.file;
    const request = (): Promise<PermissionState> => place.requestPermission({ mode: 'readwrite' });
    return (await prompting(`Allow saving to ${place.name}`, request)) === 'granted';
  }

  read(handle: string): Promise<{ bytes: Uint8Array; version: FileVersion }> {
    const { file } = this.#known(handle);
    return explaining(file.name, 'read', async () => {
      const bytes = await bytesIfPresent(file);
      if (!bytes) throw fileError(file.name, null, 'cannot be read: it is no longer there.');
      this.#contents.set(handle, new Blob([bytes]));
      return { bytes, version: await versionOf(bytes) };
    });
  }

  versionOnDisk(handle: string): Promise<FileVersion | null> {
    const { file } = this.#known(handle);
    return explaining(file.name, 'read', async () => {
      const bytes = await bytesIfPresent(file);
      return bytes && versionOf(bytes);
    });
  }

  save(handle: string, bytes: Uint8Array): Promise<FileVersion> {
    const entry = this.#known(handle);
    const { name } = entry.file;
    return explaining(name, 'written', async () => {
      checkFileSize(name, bytes.length);
      const version = await versionOf(bytes);
      const old = await bytesIfPresent(entry.file);
      const oldVersion = old && (await versionOf(old));
      if (oldVersion === version) return version;
      // What another program wrote since the last save gets a backup too.
      if (old?.length && oldVersion !== this.#savedSinceBackup.get(handle)) await backUp(entry, new Blob([old]));
      const contents = new Blob([bytes as Bytes]);
      await write((await entry.folder?.getFileHandle(name, { create: true })) ?? entry.file, contents);
      this.#contents.set(handle, contents);
      if (old?.length) this.#savedSinceBackup.set(handle, version);
      return version;
    });
  }
}
