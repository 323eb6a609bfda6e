import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { importFile } from '@manikin/shared/formats/open';
import type { Imported } from '@manikin/shared/tools/rigging/importTakes';
import { referenceBytes, referencePath } from './referenceData.ts';

export const REFERENCE_MODELS = [
  'gltf/BoxAnimated.gltf',
  'gltf/RiggedSimple.gltf',
  'gltf/InterpolationTest/interpolation_test.gltf',
  'gltf/CesiumMan.glb',
  'gltf/Fox/Fox.gltf',
  'gltf/mesh2motion_human.glb',
];
export const REFERENCE_TAKES = ['bvh/cmu_37_01.bvh', 'bvh/cmu_88_04.bvh'];

/** A real character or capture, such as `gltf/Fox/Fox.gltf`, imported. */
export async function referenceImport(path: string): Promise<Imported> {
  return importFile(referenceBytes(path), basename(path), {
    readSibling: async (sibling) => readFileSync(join(dirname(referencePath(path)), sibling)),
  });
}
