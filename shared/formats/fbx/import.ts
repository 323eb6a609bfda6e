import type { Imported } from '../../tools/rigging/importTakes.ts';
import { checkFileSize } from '../common/fileRules.ts';
import { packGlb } from '../gltf/container.ts';
import { type GltfOptions, importGltf } from '../gltf/import.ts';
import { fillImages } from './images.ts';
import { convertFbx } from './toGltf.ts';

/**
 * An FBX file as a GLB, with its embedded and neighbouring textures inside.
 * @throws InputError that names the cause, for a file that is damaged or past a limit.
 */
export async function glbOfFbx(
  bytes: Uint8Array,
  fileName: string,
  { readSibling }: GltfOptions = {},
): Promise<{ glb: Uint8Array; warnings: string[] }> {
  checkFileSize(fileName, bytes.length);
  const { output, images, warnings } = convertFbx(bytes, fileName);
  const unusable = await fillImages(output, images, fileName, readSibling);
  return { glb: packGlb(output.asset), warnings: [...warnings, ...unusable] };
}

/** An FBX file as a rig that keeps its model as a glTF, and a sequence for each take. */
export async function importFbx(bytes: Uint8Array, fileName: string, options: GltfOptions = {}): Promise<Imported> {
  const { glb, warnings } = await glbOfFbx(bytes, fileName, options);
  const imported = await importGltf(glb, fileName, options);
  return { ...imported, warnings: [...warnings, ...imported.warnings] };
}
