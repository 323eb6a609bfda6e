import { fileError } from '@manikin/shared/base/errors';
import { LIMITS } from '@manikin/shared/base/limits';
import { createMatrices, MATRIX_SIZE, type Matrices, originOf } from '@manikin/shared/base/math/matrix';
import { add, scale, subtract, type Vec3, ZERO } from '@manikin/shared/base/math/vector';
import { formatCount } from '@manikin/shared/base/text';
import { rigSkeleton, writeModelMatrices } from '@manikin/shared/formats/clip/source';
import { exportSpace } from '@manikin/shared/formats/export/space';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { subtree } from '@manikin/shared/model/rig/structure';
import { addLayers } from '@manikin/shared/runtime/clip/additive';
import type { Clip } from '@manikin/shared/runtime/clip/clip';
import { Pose } from '@manikin/shared/runtime/clip/pose';
import type { Skeleton } from '@manikin/shared/runtime/clip/skeleton';
import { bareRig, restBone } from '@manikin/shared/tools/rigging/skeleton';

/** A built file, ready for the viewport. */
export interface OpenedClip {
  readonly name: string;
  /** Null for a skeleton on its own. */
  readonly clip: Clip | null;
  readonly rig: Rig;
  /**
   * Fills each bone's stage matrix for a time in ms, keeping the figure over one spot. Gives how far its root motion
   * has taken it over the floor after `travelled` ms, laps included.
   */
  write(time: number, travelled: number, out: Matrices): Vec3;
}

function rigOfBones(name: string, skeleton: Skeleton): Rig {
  const bones = skeleton.names.map((bone, index) => restBone(bone, skeleton.parents[index], skeleton.getRest(index)));
  return bareRig(name, bones, { kind: 'bones' });
}

/** Shows a clip on the one of `rigs` that its skeleton was built from, or else on bare bones. */
export function previewClip(name: string, skeleton: Skeleton, clip: Clip | null, rigs: readonly Rig[]): OpenedClip {
  if (skeleton.boneCount > LIMITS.bones) {
    const cause = `its ${formatCount(skeleton.boneCount)} bones are past the editor's limit of ${formatCount(LIMITS.bones)}.`;
    throw fileError(name, null, cause);
  }
  const known = rigs.find((each) => each.body >= 0 && rigSkeleton(each).skeleton.identity === skeleton.identity);
  const rig = known ?? rigOfBones(name, skeleton);
  const [sampled, sum] = [new Pose(skeleton), new Pose(skeleton)];
  const writeAt = (time: number, restored: boolean, out: Matrices): void => {
    clip?.sample(time / 1000, sampled);
    const pose = sampled.kind === 'pose' ? sampled : addLayers([{ pose: sampled, weight: 1 }], sum.reset());
    if (restored) clip?.restoreRootMotion(time / 1000, pose);
    if (known) {
      writeModelMatrices(known, pose, out);
      exportSpace(known).toStage(out);
    } else {
      out.set(pose.computeModel());
    }
  };
  if (!clip?.rootMotion) {
    const write = (time: number, _: number, out: Matrices): Vec3 => {
      writeAt(time, false, out);
      return ZERO;
    };
    return { name, clip, rig, write };
  }

  const mover = known ? rigSkeleton(known).order.indexOf(clip.rootMotion.bone) : clip.rootMotion.bone;
  const carried = subtree(rig, mover);
  /** Writes the pose with its motion restored, and gives the level part of that motion. */
  const travelAt = (time: number, out: Matrices): Vec3 => {
    writeAt(time, false, out);
    const inPlace = originOf(out, mover);
    writeAt(time, true, out);
    const [x, , z] = subtract(originOf(out, mover), inPlace);
    return [x, 0, z];
  };
  const duration = 1000 * clip.duration;
  const scratch = createMatrices(rig.bones.length);
  const lap = subtract(travelAt(duration, scratch), travelAt(0, scratch));
  const write = (time: number, travelled: number, out: Matrices): Vec3 => {
    const travel = travelAt(time, out);
    for (const bone of carried) out.set(subtract(originOf(out, bone), travel), bone * MATRIX_SIZE + 12);
    return add(travel, scale(lap, (travelled - time) / (duration || 1)));
  };
  return { name, clip, rig, write };
}
