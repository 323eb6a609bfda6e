// `manikin/import`. Whatever is exported here is kept for good, so export little.

import { InputError as ImportError } from '../shared/base/errors.ts';
import { clipSource, rigSkeleton, rootMotionSource } from '../shared/formats/clip/source.ts';
import { automaticGrid, checkGrid } from '../shared/formats/export/sampleGrid.ts';
import { sourceMotion } from '../shared/formats/export/sourceMotion.ts';
import { importFile } from '../shared/formats/open.ts';
import { type ClipSource, InputError, type Skeleton } from '../shared/index.ts';
import type { Sequence } from '../shared/model/sequence/sequence.ts';

/** Travel and turning stay in the pose, go to the clip's root motion, or are removed. */
export type RootMotionChoice = 'keep' | 'extract' | 'remove';

export interface ImportOptions {
  /** For every clip, or for each by its name. The default is 'keep'. */
  readonly rootMotion?: RootMotionChoice | ((clipName: string) => RootMotionChoice);
  /** Gives a file that a `.gltf` or an FBX refers to, by its path from there. */
  readonly readSibling?: (path: string) => Promise<Uint8Array>;
  /** Of a BVH file, instead of a guess. */
  readonly units?: 'mm' | 'cm' | 'dm' | 'm' | 'in' | 'ft' | 'cmu';
  readonly up?: 'x' | 'y' | 'z';
}

export interface ImportedClips {
  readonly skeleton: Skeleton;
  /** The contents of its `.skeleton` file. */
  readonly skeletonBytes: Uint8Array;
  /** Each source is ready for `buildClip`. */
  readonly clips: readonly { readonly name: string; readonly source: ClipSource }[];
  readonly warnings: readonly string[];
}

function sourceOf(sequence: Sequence, choice: RootMotionChoice): ClipSource {
  if (!['keep', 'extract', 'remove'].includes(choice)) {
    throw new ImportError(`rootMotion must be "keep", "extract" or "remove", not ${JSON.stringify(choice)}.`);
  }
  const motion = sourceMotion(sequence, {
    format: 'clip',
    rootMotion: choice === 'extract',
    inPlace: choice === 'remove',
  });
  const grid = automaticGrid(motion);
  checkGrid(sequence, grid);
  return {
    ...clipSource(motion, grid, () => {}),
    ...(choice === 'extract' && { rootMotion: rootMotionSource(motion, grid) }),
  };
}

/**
 * Reads a glTF, GLB, VRM, FBX or BVH file, by its name's extension.
 * @throws InputError naming the file, the place and the cause.
 *
 * @example
 * const { skeleton, clips } = await importClips(bytes, 'hero.fbx', { rootMotion: 'extract' });
 * const walk = openClip(buildClip(clips[0].source));
 */
export async function importClips(
  bytes: Uint8Array | ArrayBuffer,
  fileName: string,
  options: ImportOptions = {},
): Promise<ImportedClips> {
  const { rootMotion = 'keep', readSibling, units, up } = options;
  try {
    const { sequences, warnings } = await importFile(new Uint8Array(bytes), fileName, {
      readSibling,
      bvh: { units, up },
    });
    const { skeleton, bytes: skeletonBytes } = rigSkeleton(sequences[0].rig);
    const clips = sequences.map((sequence) => ({
      name: sequence.name,
      source: sourceOf(sequence, typeof rootMotion === 'function' ? rootMotion(sequence.name) : rootMotion),
    }));
    return { skeleton, skeletonBytes, clips, warnings };
  } catch (error) {
    // Once built, this entry has a copy of the class, and callers test for the core's.
    throw error instanceof ImportError ? new InputError(error.message) : error;
  }
}
