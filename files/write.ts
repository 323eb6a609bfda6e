import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { fileError } from '@manikin/shared/base/errors';
import type { NamedBytes } from '@manikin/shared/host/host';
import { writeFile } from 'atomically';
import { explainingFailure, nullIfMissing } from './failure.ts';

/** @throws InputError if the folder is missing or read-only, or the path holds anything but a writable file. */
export function checkWritable(path: string): Promise<void> {
  return explainingFailure(path, 'written', async () => {
    await access(dirname(path), constants.W_OK);
    const existing = await stat(path).catch(nullIfMissing);
    if (existing && !existing.isFile()) throw fileError(basename(path), null, 'cannot be written: it is not a file.');
    if (existing) await access(path, constants.W_OK);
  });
}

/**
 * Leaves either the old file or the whole new one, whenever the process dies. Links are followed and the mode is kept.
 * @throws InputError if the folder is missing, or the file cannot be written.
 */
export function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  return explainingFailure(path, 'written', async () => {
    // Left to itself, the library would make a missing folder, and rename over a read-only file or a device.
    await checkWritable(path);
    let temporary: string | undefined;
    const tmpCreate = (target: string): string => {
      temporary = join(dirname(target), `.manikin-${randomUUID()}.tmp`);
      return temporary;
    };
    try {
      // Given a buffer, the library writes once and takes a short write on a full disk for success. A stream goes on.
      await writeFile(path, Readable.from([bytes]), { tmpCreate, timeout: 2000 });
    } catch (error) {
      if (temporary) await rm(temporary, { force: true });
      throw error;
    }
  });
}

/** Makes a folder and those above it, unless it exists. */
export async function ensureFolder(path: string): Promise<void> {
  await explainingFailure(path, 'written', () => mkdir(path, { recursive: true }));
}

/** Writes each file directly inside the folder. Nothing is written if a name would lead elsewhere, or two would meet. */
export async function writeIntoFolder(folder: string, files: readonly NamedBytes[]): Promise<void> {
  const paths = files.map(({ name }) => pathIn(folder, name));
  const taken = new Set<string>();
  for (const { name } of files) {
    const folded = name.normalize('NFC').toLowerCase();
    if (taken.has(folded)) throw fileError(name, null, 'two files would have this name.');
    taken.add(folded);
  }
  for (const [index, { bytes }] of files.entries()) await writeAtomically(paths[index], bytes);
}

/** @throws InputError unless the name stands for one entry of the folder, rather than for a way to somewhere else. */
export function pathIn(folder: string, name: string): string {
  const separators = process.platform === 'win32' ? /[/\\:\0]/ : /[/\0]/;
  if (['', '.', '..'].includes(name) || separators.test(name)) throw fileError(name, null, 'is not a plain file name.');
  return join(folder, name);
}
