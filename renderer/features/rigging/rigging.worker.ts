import type { BvhOptions } from '@manikin/shared/formats/bvh/import';
import type { ImportedFile } from '@manikin/shared/formats/fileTypes';
import { gatherClips } from '@manikin/shared/formats/gatherClips';
import type { ReadSibling } from '@manikin/shared/formats/gltf/resources';
import { importFile } from '@manikin/shared/formats/open';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { type LimbError, retargetErrors } from '@manikin/shared/tools/retarget/errors';
import { retarget } from '@manikin/shared/tools/retarget/retarget';
import { expose } from '../../editor/workerSide.ts';

export interface Retargeted {
  readonly sequences: readonly Sequence[];
  /** Of the first. */
  readonly errors: readonly LimbError[];
}

const jobs = {
  importFile: (bytes: Uint8Array, name: string, readSibling: ReadSibling, bvh?: BvhOptions): Promise<ImportedFile> =>
    importFile(bytes, name, { readSibling, bvh }),
  gatherClips,
  retarget(sources: readonly Sequence[], rig: Rig): Retargeted {
    const sequences = sources.map((source) => retarget(source, rig));
    return { sequences, errors: retargetErrors(sources[0], sequences[0]) };
  },
};
export type Jobs = typeof jobs;

expose(jobs);
