import { extensionOf } from './fileRules.ts';

export type FileFormat = 'rot' | 'project' | 'gltf' | 'bvh';

const FORMAT_OF_EXTENSION: ReadonlyMap<string, FileFormat> = new Map([
  ['rot', 'rot'],
  ['manikin', 'project'],
  ['glb', 'gltf'],
  ['gltf', 'gltf'],
  ['bvh', 'bvh'],
]);

export function formatOf(fileName: string): FileFormat | undefined {
  return FORMAT_OF_EXTENSION.get(extensionOf(fileName));
}
