import { importBvh } from '@manikin/shared/formats/bvh/import';
import { importGltf } from '@manikin/shared/formats/gltf/import';
import type { ReadSibling } from '@manikin/shared/formats/gltf/resources';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { type LimbError, retargetErrors } from '@manikin/shared/tools/retarget/errors';
import { retarget } from '@manikin/shared/tools/retarget/retarget';
import type { Imported } from '@manikin/shared/tools/rigging/importTakes';
import { expose } from 'comlink';

export interface Retargeted {
  readonly sequences: readonly Sequence[];
  /** Of the first. */
  readonly errors: readonly LimbError[];
}

const jobs = {
  bvh: importBvh,
  gltf: (bytes: Uint8Array, name: string, readSibling: ReadSibling): Promise<Imported> =>
    importGltf(bytes, name, { readSibling }),
  retarget(sources: readonly Sequence[], rig: Rig): Retargeted {
    const sequences = sources.map((source) => retarget(source, rig));
    return { sequences, errors: retargetErrors(sources[0], sequences[0]) };
  },
};
export type Jobs = typeof jobs;

expose(jobs);
