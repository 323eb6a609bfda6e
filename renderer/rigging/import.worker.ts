import { importBvh } from '@manikin/shared/formats/bvh/import';
import { importGltf } from '@manikin/shared/formats/gltf/import';
import type { ReadSibling } from '@manikin/shared/formats/gltf/resources';
import type { Imported } from '@manikin/shared/rigging/importTakes';
import { expose } from 'comlink';

const importer = {
  bvh: importBvh,
  gltf: (bytes: Uint8Array, name: string, readSibling: ReadSibling): Promise<Imported> =>
    importGltf(bytes, name, { readSibling }),
};
export type Importer = typeof importer;

expose(importer);
