import { basename, dirname, join, resolve } from 'node:path';
import { isFolder, listFiles, OutsideFolderError, readBytes, readSibling } from '@manikin/files/read';
import { fileError, InputError } from '@manikin/shared/base/errors';
import { addSequences, checkProjectSize, totalKeys } from '@manikin/shared/edit/project';
import type { BvhOptions } from '@manikin/shared/formats/bvh/import';
import { withoutExtension } from '@manikin/shared/formats/common/fileRules';
import { FILE_TYPES, formatOf, listExtensions } from '@manikin/shared/formats/fileTypes';
import { type OpenedFile, openFile } from '@manikin/shared/formats/open';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import { combineProjects } from './combine.ts';
import { fail, note, placeAmong, showStatus } from './terminal.ts';
import { markAsSource } from './writing.ts';

/** The options of every command that reads files. */
export interface InputOptions extends BvhOptions {
  readonly allowFolder?: readonly string[];
}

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
export async function forEachFile(
  paths: readonly string[],
  work: (path: string, place: string) => unknown,
): Promise<void> {
  for (const [index, path] of paths.entries())
    await about(path, () => work(path, placeAmong(index, paths.length))).catch(fail);
}

/** Puts in place of each folder the files directly in it that can be opened. */
export async function expandFolders(paths: readonly string[]): Promise<string[]> {
  const files = new Set<string>();
  await forEachFile(paths, async (path) => {
    const found = (await isFolder(path)) ? (await listFiles(path)).filter((file) => formatOf(file)) : [path];
    if (found.length === 0) throw new InputError(`this folder has no ${listExtensions('or')} file.`);
    for (const file of found) files.add(file);
  });
  for (const file of files) markAsSource(file);
  return [...files];
}

async function readReferred(path: string, sibling: string, granted?: readonly string[]): Promise<Uint8Array> {
  try {
    const bytes = await readSibling(path, sibling, granted);
    markAsSource(resolve(dirname(path), sibling));
    return bytes;
  } catch (error) {
    if (!(error instanceof OutsideFolderError)) throw error;
    throw new InputError(`${error.message} To read it, add --allow-folder "${dirname(join(dirname(path), sibling))}".`);
  }
}

/** `place` says how far through the inputs this one is. */
export async function openInput(path: string, { units, up, allowFolder }: InputOptions, place = ''): Promise<Input> {
  markAsSource(path);
  showStatus(`Reading ${path}${place}…`);
  const opened = await about(path, async () =>
    openFile(await readBytes(path), basename(path), {
      bvh: { units, up },
      readSibling: (sibling) => readReferred(path, sibling, allowFolder),
    }),
  );
  for (const each of opened.notes) note(`${path}: ${each}`);
  if (!allowFolder || opened.format !== 'project') return { ...opened, path };
  const { withTexturesFrom } = await import('./textures.ts');
  return { ...opened, path, project: await withTexturesFrom(opened.project, allowFolder) };
}

/** Opens files, and those in folders, one at a time. */
export async function forEachInput(
  paths: readonly string[],
  options: InputOptions,
  work: (input: Input) => unknown,
): Promise<void> {
  await forEachFile(await expandFolders(paths), async (path, place) => work(await openInput(path, options, place)));
}

export interface Inputs extends Input {
  readonly each: readonly Input[];
}

/** Each input's project, with imported clips on the character whose skeleton they have. */
async function withClipsGathered(inputs: readonly Input[]): Promise<Project[]> {
  const imported = inputs.filter(({ format }) => 'import' in FILE_TYPES[format]);
  if (inputs.length === 1 || imported.length === 0) return inputs.map(({ project }) => project);
  const { describeGathering, gatherClips, withGathered } = await import('@manikin/shared/formats/gatherClips');
  const rigs = inputs.flatMap((input) => (imported.includes(input) ? [] : input.project.rigs));
  const gathered = gatherClips(
    imported.map(({ project }) => project.sequences),
    rigs,
    [],
  );
  return inputs.map((input) => {
    const at = imported.indexOf(input);
    if (at < 0) return withGathered(input.project, gathered);
    const match = gathered.matches[at];
    if (match) note(describeGathering(gathered.rigs[at], [{ name: input.path, match }]).join(' '));
    return addSequences({ ...EMPTY_PROJECT, frameRate: input.project.frameRate }, gathered.files[at]);
  });
}

/** All that opens, as one project under the first file's other details. Null if nothing opens. */
export async function openTogether(paths: readonly string[], options: InputOptions): Promise<Inputs | null> {
  const inputs: Input[] = [];
  let held = { sequences: 0, keys: 0 };
  await forEachFile(await expandFolders(paths), async (path, place) => {
    const input = await openInput(path, options, place);
    const { sequences } = input.project;
    const total = { sequences: held.sequences + sequences.length, keys: held.keys + totalKeys(sequences) };
    checkProjectSize(total.sequences, total.keys);
    held = total;
    inputs.push(input);
  });
  if (inputs.length === 0) return null;
  return { ...inputs[0], each: inputs, project: combineProjects(await withClipsGathered(inputs)) };
}
