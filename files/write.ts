import { access, constants, mkdir, readFile, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileError } from '@manikin/shared/base/errors';
import { extensionOf } from '@manikin/shared/formats/common/fileRules';
import { GRAPH_EXTENSION } from '@manikin/shared/formats/outputTypes';
import type { NamedBytes } from '@manikin/shared/host/host';
import { explainingFailure, nullIfMissing } from './failure.ts';
import { hiddenPathBeside, type Output, rename, type Staged, stage } from './staging.ts';

/** @throws InputError if the folder is missing or read-only, or the path holds anything but a writable file. */
export function checkWritable(path: string): Promise<void> {
  return explainingFailure(path, 'written', async () => {
    await access(dirname(path), constants.W_OK);
    const existing = await stat(path).catch(nullIfMissing);
    if (existing && !existing.isFile()) throw fileError(basename(path), null, 'cannot be written: it is not a file.');
    if (existing) await access(path, constants.W_OK);
  });
}

/** A graph file of ours beside one of these GLBs, which they do not replace, describes the GLB that was there before. */
async function staleGraphs(outputs: readonly Output[]): Promise<string[]> {
  const paths = new Set(outputs.map(({ path }) => path));
  const stale: string[] = [];
  for (const path of paths) {
    const graph = path + GRAPH_EXTENSION;
    if (extensionOf(path) !== 'glb' || paths.has(graph)) continue;
    const text = await readFile(graph, 'utf8').catch(() => '');
    if (text.includes('"manikin-graph"')) stale.push(graph);
  }
  return stale;
}

/**
 * The old files, all but the first, are moved aside before any new one arrives. So even a process that is killed here
 * leaves old files or new ones, and never some of each.
 */
async function swapIn([first, ...others]: readonly Staged[], removed: readonly string[]): Promise<void> {
  const move = (from: string, to: string, named: string): Promise<void> =>
    explainingFailure(named, 'written', () => rename(from, to));
  const aside: Staged[] = [];
  try {
    for (const target of [...others.map((each) => each.target), ...removed]) {
      if (!(await stat(target).catch(nullIfMissing))) continue;
      const temporary = hiddenPathBeside(target);
      await move(target, temporary, target);
      aside.push({ temporary, target });
    }
    await move(first.temporary, first.target, first.target);
  } catch (error) {
    for (const { temporary, target } of aside) await move(temporary, target, target);
    throw error;
  }
  for (const { temporary, target } of others) await move(temporary, target, target);
  for (const { temporary } of aside) await rm(temporary, { force: true });
}

/**
 * Writes files that belong together: all of them, or none if one fails or `signal` aborts. Links are followed and modes
 * are kept. A GLB that comes without a graph file takes the old one away.
 * @throws InputError if a folder is missing, or a file cannot be written.
 */
export async function writeOutputs(outputs: readonly Output[], signal?: AbortSignal): Promise<void> {
  if (outputs.length === 0) return;
  // A rename would replace a read-only file or a device without complaint.
  for (const { path } of outputs) await checkWritable(path);
  const staged: Staged[] = [];
  try {
    for (const output of outputs) {
      signal?.throwIfAborted();
      staged.push(await explainingFailure(output.path, 'written', () => stage(output, signal)));
    }
    const stale = await staleGraphs(outputs);
    signal?.throwIfAborted();
    await swapIn(staged, stale);
  } catch (error) {
    for (const { temporary } of staged) await rm(temporary, { force: true });
    throw error;
  }
}

/**
 * Leaves either the old file or the whole new one, whenever the process dies.
 * @throws InputError if the folder is missing, or the file cannot be written.
 */
export function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  return writeOutputs([{ path, bytes }]);
}

/**
 * Keeps what a file holds before `replacement` takes its place: as `NAME.bak`, or else `.bak2`, `.bak3`… No backup is
 * ever replaced, since any of them may be the only original.
 * @returns Where the contents are kept. Null if there is no file, or it holds the replacement already.
 */
export function backUp(path: string, replacement?: Uint8Array): Promise<string | null> {
  return explainingFailure(path, 'written', async () => {
    await checkWritable(path);
    const old = await readFile(path).catch(nullIfMissing);
    if (!old || (replacement && old.equals(replacement))) return null;
    for (let copy = 1; ; copy++) {
      const backup = `${path}.bak${copy === 1 ? '' : copy}`;
      const taken = await stat(backup).catch(nullIfMissing);
      if (!taken) await writeOutputs([{ path: backup, bytes: old, like: path }]);
      if (!taken || (taken.isFile() && taken.size === old.length && old.equals(await readFile(backup)))) return backup;
    }
  });
}

/** Makes a folder and those above it, unless it exists. */
export async function ensureFolder(path: string): Promise<void> {
  await explainingFailure(path, 'written', () => mkdir(path, { recursive: true }));
}

/** @throws InputError if a name would lead out of the folder, or two would meet. */
export function outputsIn(folder: string, files: readonly NamedBytes[]): Output[] {
  const taken = new Set<string>();
  return files.map(({ name, bytes }) => {
    const folded = name.normalize('NFC').toLowerCase();
    if (taken.has(folded)) throw fileError(name, null, 'two files would have this name.');
    taken.add(folded);
    return { path: pathIn(folder, name), bytes };
  });
}

/** Writes files directly inside a folder, all or none. */
export async function writeIntoFolder(folder: string, files: readonly NamedBytes[]): Promise<void> {
  await writeOutputs(outputsIn(folder, files));
}

/** @throws InputError unless the name stands for one entry of the folder, rather than for a way to somewhere else. */
export function pathIn(folder: string, name: string): string {
  const separators = process.platform === 'win32' ? /[/\\:\0]/ : /[/\0]/;
  if (['', '.', '..'].includes(name) || separators.test(name)) throw fileError(name, null, 'is not a plain file name.');
  return join(folder, name);
}
