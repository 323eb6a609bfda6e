import { extensionOf } from '../host/fileRules.ts';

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

export function formatOf(fileName: string): FileFormat | undefined {
  return FORMAT_OF_EXTENSION.get(extensionOf(fileName));
}
