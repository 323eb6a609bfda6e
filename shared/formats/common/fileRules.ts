import { fileError } from '../../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../../base/limits.ts';

/** In lower case and without its dot: "rot" for "WALK.ROT". Empty if there is none. */
export function extensionOf(fileName: string): string {
  return /\.([^.]+)$/.exec(fileName)?.[1].toLowerCase() ?? '';
}

/** "WALK" for "WALK.ROT". */
export function withoutExtension(fileName: string): string {
  return fileName.replace(/(?<=.)\.[^.]+$/, '');
}

/** @throws InputError if a file of this name and size is too large to open. */
export function checkFileSize(fileName: string, byteCount: number): void {
  const limit = extensionOf(fileName) === 'rot' ? LIMITS.rotFileBytes : LIMITS.fileBytes;
  if (byteCount > limit) throw fileError(fileName, null, `is larger than the limit of ${limit / MEBIBYTE} MiB.`);
}

/** The order of a folder's files: by name, with numbers by value. */
export function compareFileNames(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}
