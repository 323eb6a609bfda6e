import type { BvhOptions } from '@manikin/shared/formats/bvh/import';
import type { ImportedFile } from '@manikin/shared/formats/fileTypes';
import { gatherClips } from '@manikin/shared/formats/gatherClips';
import type { ReadSibling } from '@manikin/shared/formats/gltf/resources';
import { importFile } from '@manikin/shared/formats/open';
import { expose } from '../../editor/workerSide.ts';

const jobs = {
  importFile: (bytes: Uint8Array, name: string, readSibling: ReadSibling, bvh?: BvhOptions): Promise<ImportedFile> =>
    importFile(bytes, name, { readSibling, bvh }),
  gatherClips,
};
export type Jobs = typeof jobs;

expose(jobs);
