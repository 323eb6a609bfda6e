import { basename } from 'node:path';
import { isFolder, listFiles, readBytes, readSibling } from '@manikin/files/read';
import { fileError, InputError } from '@manikin/shared/base/errors';
import { checkProjectSize, totalKeys } from '@manikin/shared/edit/project';
import { withoutExtension } from '@manikin/shared/formats/fileRules';
import { formatOf, listExtensions } from '@manikin/shared/formats/fileTypes';
import { type OpenedFile, type OpenOptions, openFile } from '@manikin/shared/formats/open';
import { combineProjects } from './combine.ts';
import { fail, note } from './terminal.ts';

export interface Input extends OpenedFile {
  /** As it was typed, or found in a folder that was. */
  readonly path: string;
}

export function baseNameOf(path: string): string {
  return withoutExtension(basename(path));
}

/** Runs work on one file, and makes its messages start with the path, since two folders may hold the same name. */
export async function about<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError) || error.message.startsWith(path)) throw error;
    const name = basename(path);
    const isNamed = [':', ','].some((mark) => error.message.startsWith(name + mark));
    throw isNamed ? new InputError(path + error.message.slice(name.length)) : fileError(path, null, error.message);
  }
}

/** Works through files in turn. One that fails is reported, and does not stop the rest. */
export async function forEachFile(paths: readonly string[], work: (path: string) => unknown): Promise<void> {
  for (const path of paths) await about(path, () => work(path)).catch(fail);
}

/** Puts in place of each folder the files directly in it that can be opened. */
export async function expandFolders(paths: readonly string[]): Promise<string[]> {
  const files = new Set<string>();
  await forEachFile(paths, async (path) => {
    const found = (await isFolder(path)) ? (await listFiles(path)).filter((file) => formatOf(file)) : [path];
    if (found.length === 0) throw new InputError(`this folder has no ${listExtensions('or')} file.`);
    for (const file of found) files.add(file);
  });
  return [...files];
}

export async function openInput(path: string, options: OpenOptions = {}): Promise<Input> {
  const opened = await about(path, async () =>
    openFile(await readBytes(path), basename(path), {
      ...options,
      readSibling: (sibling) => readSibling(path, sibling),
    }),
  );
  for (const each of opened.notes) note(`${path}: ${each}`);
  return { ...opened, path };
}

/** Opens files, and those in folders, one at a time. */
export async function forEachInput(paths: readonly string[], work: (input: Input) => unknown): Promise<void> {
  await forEachFile(await expandFolders(paths), async (path) => work(await openInput(path)));
}

/** All that opens, as one project under the first file's other details. Null if nothing opens. */
export async function openTogether(paths: readonly string[], options?: OpenOptions): Promise<Input | null> {
  const inputs: Input[] = [];
  let held = { sequences: 0, keys: 0 };
  await forEachFile(await expandFolders(paths), async (path) => {
    const input = await openInput(path, options);
    const { sequences } = input.project;
    const total = { sequences: held.sequences + sequences.length, keys: held.keys + totalKeys(sequences) };
    checkProjectSize(total.sequences, total.keys);
    held = total;
    inputs.push(input);
  });
  return inputs.length === 0 ? null : { ...inputs[0], project: combineProjects(inputs.map(({ project }) => project)) };
}
