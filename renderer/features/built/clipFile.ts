import { fileError } from '@manikin/shared/base/errors';
import { LIMITS } from '@manikin/shared/base/limits';
import { createMatrices, type Matrices, orientationOf, originOf } from '@manikin/shared/base/math/matrix';
import { invertMove, moved, ORIGIN, type Placement, repeatedMove } from '@manikin/shared/base/math/placement';
import { headingOf, invert, multiply } from '@manikin/shared/base/math/quaternion';
import { formatCount } from '@manikin/shared/base/text';
import { rigSkeleton, writeModelMatrices } from '@manikin/shared/formats/clip/source';
import { exportSpace } from '@manikin/shared/formats/export/space';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { subtree } from '@manikin/shared/model/rig/structure';
import { addLayers } from '@manikin/shared/runtime/clip/additive';
import type { Clip } from '@manikin/shared/runtime/clip/clip';
import { Pose } from '@manikin/shared/runtime/clip/pose';
import type { Skeleton } from '@manikin/shared/runtime/clip/skeleton';
import { placementTaking } from '@manikin/shared/tools/path/ownRoot';
import { bareRig, restBone } from '@manikin/shared/tools/rigging/skeleton';
import { moveBones } from './moveBones.ts';

/** A built file, ready for the viewport. */
export interface OpenedClip {
  readonly name: string;
  /** Null for a skeleton on its own. */
  readonly clip: Clip | null;
  readonly rig: Rig;
  /**
   * Fills each bone's stage matrix for a time in ms, in place. Gives where its root motion has taken the figure after
   * `elapsed` ms, laps included.
   */
  write(time: number, elapsed: number, out: Matrices): Placement;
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
    const write = (time: number, _: number, out: Matrices): Placement => {
      writeAt(time, false, out);
      return ORIGIN;
    };
    return { name, clip, rig, write };
  }

  const mover = known ? rigSkeleton(known).order.indexOf(clip.rootMotion.bone) : clip.rootMotion.bone;
  const carried = subtree(rig, mover);
  /** Writes the pose with its motion restored, and gives the part of that motion that lies on the floor. */
  const placeAt = (time: number, out: Matrices): Placement => {
    writeAt(time, false, out);
    const [origin, facing] = [originOf(out, mover), orientationOf(out, mover)];
    writeAt(time, true, out);
    return placementTaking(
      origin,
      originOf(out, mover),
      headingOf(multiply(orientationOf(out, mover), invert(facing))),
    );
  };
  const duration = 1000 * clip.duration;
  const scratch = createMatrices(rig.bones.length);
  const lap = moved(placeAt(duration, scratch), invertMove(placeAt(0, scratch)));
  const write = (time: number, elapsed: number, out: Matrices): Placement => {
    const place = placeAt(time, out);
    moveBones(out, carried, invertMove(place));
    return moved(repeatedMove(lap, Math.round((elapsed - time) / (duration || 1))), place);
  };
  return { name, clip, rig, write };
}
