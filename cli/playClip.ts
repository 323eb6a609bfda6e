import { basename, dirname } from 'node:path';
import { listFiles, readBytes } from '@manikin/files/read';
import { InputError, messageOf } from '@manikin/shared/base/errors';
import { MATRIX_SIZE } from '@manikin/shared/base/math/matrix';
import { extensionOf } from '@manikin/shared/formats/common/fileRules';
import { addLayers, type Clip, openClip, openSkeleton, Pose, type Skeleton } from '@manikin/shared/index';

interface ClipSample {
  readonly elapsed: number;
  /** Each bone's origin in model space. */
  readonly bones: Record<string, number[]>;
  /** Since the start, for a clip with root motion. */
  readonly rootMotion?: { readonly translation: number[]; readonly rotation: number[] };
}

async function findSkeleton(clip: Clip, folder: string): Promise<Skeleton> {
  const refusals: string[] = [];
  for (const path of await listFiles(folder)) {
    if (extensionOf(path) !== 'skeleton') continue;
    try {
      const skeleton = openSkeleton(await readBytes(path), basename(path));
      if (clip.fits(skeleton)) return skeleton;
      refusals.push(`${basename(path)} is another skeleton.`);
    } catch (error) {
      refusals.push(messageOf(error));
    }
  }
  throw new InputError(['the .skeleton that it was built for is not in its folder.', ...refusals].join(' '));
}

/** Nine digits tell all 32-bit floats apart. */
function printable(floats: Float32Array): number[] {
  return Array.from(floats, (value) => Number(value.toPrecision(9)));
}

function poseAt(clip: Clip, skeleton: Skeleton, seconds: number): Pose {
  const sampled = clip.sample(seconds, new Pose(skeleton));
  return clip.additive === 'none' ? sampled : addLayers([{ pose: sampled, weight: 1 }], new Pose(skeleton));
}

/** Plays a clip on the matching skeleton in its folder. A loop wraps, and any other clip holds its end. */
export async function playClip(path: string, times: readonly number[]): Promise<ClipSample[]> {
  const clip = openClip(await readBytes(path), basename(path));
  const skeleton = await findSkeleton(clip, dirname(path));
  return times.map((elapsed) => {
    const seconds = elapsed / 1000;
    const model = poseAt(clip, skeleton, clip.loop ? seconds % clip.duration : seconds).computeModel();
    const origins = skeleton.names.map((name, bone) => {
      const at = bone * MATRIX_SIZE + 12;
      return [name, printable(model.subarray(at, at + 3))] as const;
    });
    const motion = clip.rootMotion && printable(clip.getRootMotion(0, seconds));
    const rootMotion = motion ? { translation: motion.slice(0, 3), rotation: motion.slice(3) } : undefined;
    return { elapsed, bones: Object.fromEntries(origins), rootMotion };
  });
}
