import { type Matrices, originOf } from '@manikin/shared/base/math/matrix';
import { mix, type Vec3 } from '@manikin/shared/base/math/vector';
import { movePerCount, rotationAxis } from '@manikin/shared/evaluate/kinematics/forward';
import type { PoseValues, Rig } from '@manikin/shared/model/rig/rig';
import { metresPerPixel } from '../../editor/camera.ts';
import { arrowAlong, ringAround } from '../../editor/handles/shapes.ts';

const RING_PX = 50;
const BODY_RING_PX = 62;
/** Rings of one joint differ a little in size, so that they never lie on top of each other. */
const RING_GAP_PX = 6;

/** In metres. */
export function ringRadius(rig: Rig, channel: number, centre: Vec3): number {
  const { bone, axis } = rig.channels[channel];
  return metresPerPixel(centre) * ((bone === rig.body ? BODY_RING_PX : RING_PX) + axis * RING_GAP_PX);
}

/** Where a bone is moved from. The body is held by the hips, since its own origin may be on the floor. */
export function handleOrigin(rig: Rig, bone: number, matrices: Matrices): Vec3 {
  const hips = rig.limbs.filter(({ kind }) => kind === 'leg').map(({ bones }) => originOf(matrices, bones[0]));
  return bone === rig.body && hips.length >= 2 ? mix(hips[0], hips[1], 0.5) : originOf(matrices, bone);
}

export function ringPaths(
  rig: Rig,
  channel: number,
  values: PoseValues,
  matrices: Matrices,
): [near: string, far: string] {
  const centre = originOf(matrices, rig.channels[channel].bone);
  const axis = rotationAxis(rig, channel, values, matrices);
  return ringAround(centre, axis, ringRadius(rig, channel, centre));
}

export function arrowPath(rig: Rig, channel: number, matrices: Matrices): string {
  const origin = handleOrigin(rig, rig.channels[channel].bone, matrices);
  return arrowAlong(origin, movePerCount(rig, channel, matrices));
}
