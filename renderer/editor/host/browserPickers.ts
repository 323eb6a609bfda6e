import { createNamer } from '@manikin/shared/base/text';
import type { FileFilter, NamedBytes } from '@manikin/shared/host/host';
import { directoryOpen, type FileWithDirectoryAndFileHandle, fileOpen } from 'browser-fs-access';
import { zipSync } from 'fflate';
import { ask } from '../ask.tsx';

/** A file on disk, as the File System Access API reaches it. */
export interface DiskEntry {
  readonly file: FileSystemFileHandle;
  /** Its folder, if the user gave that. */
  readonly folder?: FileSystemDirectoryHandle;
}

/** A file that the user gave, and its path among those given with it: "hero/textures/skin.png". */
export interface GivenFile {
  readonly path: string;
  readonly file: File;
  readonly entry?: DiskEntry;
}

export function isNamed(error: unknown, name: string): boolean {
  return error instanceof DOMException && error.name === name;
}

/**
 * Shows one of the browser's own prompts, which it allows only just after a click or a key. If that has passed, a question
 * gets another click. Null if the user backs out of either.
 */
export async function prompting<Result>(title: string, prompt: () => Promise<Result>): Promise<Result | null> {
  for (let isFirstTry = true; ; isFirstTry = false) {
    try {
      return await prompt();
    } catch (error) {
      if (isNamed(error, 'AbortError')) return null;
      if (!isFirstTry || !isNamed(error, 'SecurityError')) throw error;
    }
    const choices = [
      { label: 'Cancel', value: false },
      { label: 'Continue', value: true, variant: 'primary' },
    ] as const;
    if (!(await ask({ title, message: 'The browser will ask you next.', choices }))) return null;
  }
}

function given(file: FileWithDirectoryAndFileHandle): GivenFile {
  const entry = file.handle && { file: file.handle, folder: file.directoryHandle };
  return { path: file.webkitRelativePath || file.name, file, entry };
}

/** Empty if it is cancelled. */
export async function pickFiles(title: string, extensions: readonly string[]): Promise<GivenFile[]> {
  const options = { description: 'Supported files', extensions: extensions.map((each) => `.${each}`) };
  return ((await prompting(title, () => fileOpen({ ...options, multiple: true }))) ?? []).map(given);
}

/** The files in a folder and below. Empty if it is cancelled. */
export async function pickFolder(title: string): Promise<GivenFile[]> {
  const skipDirectory = ({ name }: { name: string }): boolean => name.startsWith('.');
  const found: unknown[] = (await prompting(title, () => directoryOpen({ recursive: true, skipDirectory }))) ?? [];
  return found.filter((each) => each instanceof File).map(given);
}

/** Null if it is cancelled. The library has no way to choose a file without writing it at once. */
export function pickFileToSave(
  title: string,
  suggestedName: string,
  filters: readonly FileFilter[],
): Promise<FileSystemFileHandle | null> {
  const types = filters.map(({ name, extensions }) => ({
    description: name,
    accept: {
      [`application/x-${extensions[0]}`]: extensions.flatMap((each) => [`.${each}`, `.${each.toUpperCase()}`]),
    },
  }));
  return prompting(title, () => showSaveFilePicker({ suggestedName, types }));
}

async function filesUnder(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: GivenFile[][] = [];
  // A reader gives a folder in batches, and an empty one at the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

async function filesOfItem(item: DataTransferItem): Promise<GivenFile[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  const handle = await item.getAsFileSystemHandle?.().catch(() => null);
  if (!entry?.isDirectory) {
    return file ? [{ path: file.name, file, entry: handle?.kind === 'file' ? { file: handle } : undefined }] : [];
  }
  // Only the files directly in a folder are opened, and so saved.
  const withEntry = async (each: GivenFile): Promise<GivenFile> => {
    if (handle?.kind !== 'directory' || each.path.split('/').length > 2) return each;
    const file = await handle.getFileHandle(each.file.name).catch(() => null);
    return file ? { ...each, entry: { file, folder: handle } } : each;
  };
  return Promise.all((await filesUnder(entry)).map(withEntry));
}

/** The dropped files, and those in dropped folders. */
export async function dropped(data: DataTransfer): Promise<GivenFile[]> {
  return (await Promise.all(Array.from(data.items, filesOfItem))).flat();
}

/** In ms. A download gives no sign of having started. */
const DOWNLOAD_LIFETIME = 60_000;
/** In bytes. Compressing more than this would hold the window up. */
const MAX_COMPRESSED_BYTES = 8_000_000;

function zipOf(files: readonly NamedBytes[]): Uint8Array {
  const freshName = createNamer([], '/');
  const entries = files.map(({ name, bytes }) => {
    // A second file of one name goes into the folder "2".
    const [, copy] = freshName(name).split('/');
    return [copy ? `${copy}/${name}` : name, bytes];
  });
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  return zipSync(Object.fromEntries(entries), { level: size > MAX_COMPRESSED_BYTES ? 0 : 6 });
}

/** Always one download, since browsers drop some of a run of them. Returns its name. */
export function download(files: readonly NamedBytes[], zipName: string): string {
  const { name, bytes } = files.length === 1 ? files[0] : { name: zipName, bytes: zipOf(files) };
  const blob = new Blob([bytes as Uint8Array<ArrayBuffer>], { type: 'application/octet-stream' });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME);
  return name;
}
