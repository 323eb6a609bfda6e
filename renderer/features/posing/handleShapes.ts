import { type Matrices, originOf } from '@manikin/shared/base/math/matrix';
import { range } from '@manikin/shared/base/math/scalar';
import { add, cross, dot, mix, normalize, scale, type Vec3 } from '@manikin/shared/base/math/vector';
import { movePerCount, rotationAxis } from '@manikin/shared/evaluate/kinematics/forward';
import type { PoseValues, Rig } from '@manikin/shared/model/rig/rig';
import { metresPerPixel, towardViewer } from '../../editor/camera.ts';
import { arrowAlong, pathThrough } from '../../editor/handles/shapes.ts';

const RING_PX = 50;
const BODY_RING_PX = 62;
/** Rings of one joint differ a little in size, so that they never lie on top of each other. */
const RING_GAP_PX = 6;
const HALF_RING_SEGMENTS = 18;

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

/** A ring's half toward the viewer, and its other half. */
export function ringPaths(
  rig: Rig,
  channel: number,
  values: PoseValues,
  matrices: Matrices,
): [near: string, far: string] {
  const centre = originOf(matrices, rig.channels[channel].bone);
  const axis = rotationAxis(rig, channel, values, matrices);
  const facesViewer = Math.abs(dot(axis, towardViewer())) > 0.98;
  const side = normalize(cross(axis, facesViewer ? (Math.abs(axis[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]) : towardViewer()));
  const near = cross(side, axis);
  const radius = ringRadius(rig, channel, centre);
  const arc = (start: number, halves: number): string =>
    pathThrough(
      range(halves * HALF_RING_SEGMENTS + 1).map((step) => {
        const angle = start + (Math.PI * step) / HALF_RING_SEGMENTS;
        return add(centre, add(scale(side, radius * Math.cos(angle)), scale(near, radius * Math.sin(angle))));
      }),
    );
  return facesViewer ? [arc(0, 2), ''] : [arc(0, 1), arc(Math.PI, 1)];
}

export function arrowPath(rig: Rig, channel: number, matrices: Matrices): string {
  const origin = handleOrigin(rig, rig.channels[channel].bone, matrices);
  return arrowAlong(origin, movePerCount(rig, channel, matrices));
}
