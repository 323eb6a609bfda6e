import { fileError } from '../errors.ts';
import { LIMITS, MEBIBYTE } from '../limits.ts';

export type FileFormat = 'rot' | 'project' | 'gltf' | 'bvh';

const FORMAT_OF_EXTENSION: ReadonlyMap<string, FileFormat> = new Map([
  ['rot', 'rot'],
  ['manikin', 'project'],
  ['glb', 'gltf'],
  ['gltf', 'gltf'],
  ['bvh', 'bvh'],
]);

/** Of the files that open as sequences: lower case, with no dot. */
export const OPENABLE_EXTENSIONS: readonly string[] = [...FORMAT_OF_EXTENSION.keys()];

/** Lower case, with no dot. Empty if there is none. */
export function extensionOf(fileName: string): string {
  return /\.([^./\\]+)$/.exec(fileName)?.[1].toLowerCase() ?? '';
}

/** "legacy/WALK.ROT" as "WALK". */
export function baseNameOf(fileName: string): string {
  const name = fileName.slice(Math.max(fileName.lastIndexOf('/'), fileName.lastIndexOf('\\')) + 1);
  return name.replace(/(?<=.)\.[^.]+$/, '');
}

export function formatOf(fileName: string): FileFormat | undefined {
  return FORMAT_OF_EXTENSION.get(extensionOf(fileName));
}

/** @throws InputError if a file of this name may not be so large. Call it before reading the file. */
export function checkFileSize(size: number, fileName: string): void {
  const [limit, kind] = formatOf(fileName) === 'rot' ? [LIMITS.rotFileBytes, ' for a .ROT'] : [LIMITS.fileBytes, ''];
  if (size > limit) throw fileError(fileName, null, `the file is past the limit of ${limit / MEBIBYTE} MiB${kind}.`);
}
