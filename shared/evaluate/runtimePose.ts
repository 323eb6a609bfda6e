// A rig's channels as the runtime's poses, and back. The editor blends only these, with the code that a game uses.

import { createMatrices, type Matrices, type Transform } from '../base/math/matrix.ts';
import { angleBetween } from '../base/math/quaternion.ts';
import { distance, length } from '../base/math/vector.ts';
import { memoize } from '../base/memoize.ts';
import { buildSkeleton } from '../builder/buildSkeleton.ts';
import type { PoseValues, Rig } from '../model/rig/rig.ts';
import { joints } from '../model/rig/structure.ts';
import { LAYOUT, PROPERTIES, TRANSFORM_SIZE } from '../runtime/clip/channel.ts';
import { Pose } from '../runtime/clip/pose.ts';
import { openSkeleton, type Skeleton } from '../runtime/clip/skeleton.ts';
import { writeChannelValues } from './kinematics/channelValues.ts';
import { localTransform, placeBone } from './kinematics/forward.ts';

export interface RuntimeSkeleton {
  /** In the rig's own axes and units. A blend gives the same pose in any others. */
  readonly skeleton: Skeleton;
  /** For each of the rig's bones, its index in the skeleton. */
  readonly order: readonly number[];
}

/** The rig must have bones. */
export const runtimeSkeleton = memoize((rig: Rig): RuntimeSkeleton => {
  const atRest = new Float64Array(rig.channels.length);
  const { bytes, order } = buildSkeleton(
    rig.bones.map(({ parent }, bone) => ({ name: `${bone}`, parent, ...localTransform(rig, bone, atRest) })),
  );
  return { skeleton: openSkeleton(bytes), order };
});

export function restPose(rig: Rig): Pose {
  return new Pose(runtimeSkeleton(rig).skeleton);
}

export function poseOfValues(rig: Rig, values: PoseValues, out: Pose = restPose(rig)): Pose {
  const { order } = runtimeSkeleton(rig);
  const locals = out.reset().edit();
  for (const bone of joints(rig)) {
    const local = localTransform(rig, bone, values);
    for (const part of PROPERTIES) locals.set(local[part], order[bone] * TRANSFORM_SIZE + LAYOUT[part].offset);
  }
  return out;
}

/** Each bone's stage matrix. */
export function matricesOfPose(rig: Rig, pose: Pose, out: Matrices = createMatrices(rig.bones.length)): Matrices {
  for (const [bone, index] of runtimeSkeleton(rig).order.entries()) placeBone(rig, bone, pose.getLocal(index), out);
  return out;
}

/** What a pose's 32-bit floats may lose, as a share. */
const ROUNDING = 1e-6;

function isSame(a: Transform, b: Transform): boolean {
  return (
    angleBetween(a.rotation, b.rotation) <= ROUNDING &&
    distance(a.translation, b.translation) <= ROUNDING * length(a.translation) &&
    distance(a.scale, b.scale) <= ROUNDING * length(a.scale)
  );
}

/**
 * Changes `values` as little as gives a pose, so that angles keep their whole turns. A joint with fewer than three axes
 * comes as near as they allow.
 */
export function fitValues(rig: Rig, pose: Pose, values: Float64Array): Float64Array {
  const { order } = runtimeSkeleton(rig);
  for (const bone of joints(rig)) {
    const local = pose.getLocal(order[bone]);
    if (!isSame(local, localTransform(rig, bone, values))) writeChannelValues(rig, bone, local, values);
  }
  return values;
}
