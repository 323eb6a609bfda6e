import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileError, InputError } from '@manikin/shared/base/errors';
import { checkFileSize, compareFileNames } from '@manikin/shared/formats/common/fileRules';
import { explainingFailure } from './failure.ts';

/** @throws InputError if it cannot be read, or, before reading, if it is past the size limit for its kind. */
export function readBytes(path: string): Promise<Uint8Array> {
  return explainingFailure(path, 'read', async () => {
    const stats = await stat(path);
    if (!stats.isFile()) throw fileError(basename(path), null, 'cannot be read: it is not a file.');
    checkFileSize(basename(path), stats.size);
    // A copy, since a small Buffer is a view of a pool that holds other data.
    return new Uint8Array(await readFile(path));
  });
}

/** False for a path that does not exist. */
export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isDirectory() ?? false;
}

/** The paths of the files directly in a folder, by name, without hidden ones. */
export function listFiles(folder: string): Promise<string[]> {
  return explainingFailure(folder, 'read', async () => {
    const names = (await readdir(folder)).filter((name) => !name.startsWith('.')).sort(compareFileNames);
    const paths = names.map((name) => join(folder, name));
    const areFolders = await Promise.all(paths.map(isFolder));
    return paths.filter((_, index) => !areFolders[index]);
  });
}

export class OutsideFolderError extends InputError {}

function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/**
 * Reads a file that another refers to, such as a glTF's buffer, by a relative path that is already percent-decoded.
 * @param granted More folders that the user has allowed.
 * @throws OutsideFolderError unless it lies in that file's folder, a granted one or below, with links followed.
 */
export function readSibling(
  ownerPath: string,
  relativePath: string,
  granted: readonly string[] = [],
): Promise<Uint8Array> {
  return explainingFailure(relativePath, 'read', async () => {
    const own = await realpath(dirname(ownerPath));
    const real = await Promise.all(granted.map((folder) => realpath(folder)));
    const folders = [own, ...real, ...granted.map((folder) => resolve(folder))];
    const isAllowed = (path: string): boolean => folders.some((folder) => isInside(folder, path));
    const path = resolve(own, relativePath);
    if (isAbsolute(relativePath) || !isAllowed(path) || !isAllowed(await realpath(path))) {
      throw new OutsideFolderError(`${basename(ownerPath)}: refers to "${relativePath}", which is outside its folder.`);
    }
    return readBytes(path);
  });
}
