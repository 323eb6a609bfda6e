import { type Quat, rotate } from './quaternion.ts';
import { nearestTurn } from './scalar.ts';
import { type Axis, UNIT_VECTORS, type Vec3 } from './vector.ts';

/** Three different axes. The rotation is R(first) × R(second) × R(third). */
export type RotationOrder = readonly [Axis, Axis, Axis];

function closest(a: number, b: number, c: number, near: Vec3): Vec3 {
  return [nearestTurn(a, near[0]), nearestTurn(b, near[1]), nearestTurn(c, near[2])];
}

function gap(angles: Vec3, near: Vec3): number {
  return Math.abs(angles[0] - near[0]) + Math.abs(angles[1] - near[1]) + Math.abs(angles[2] - near[2]);
}

/** Of all the angles that give the same rotation as these, in any order of three different axes, those closest to `near`. */
export function nearestEuler([first, second, third]: Vec3, near: Vec3): Vec3 {
  const direct = closest(first, second, third, near);
  const flipped = closest(first + Math.PI, Math.PI - second, third + Math.PI, near);
  return gap(flipped, near) < gap(direct, near) ? flipped : direct;
}

/**
 * The three angles of a rotation, in radians and in `order`. Of all the answers, the one closest to `near`, so that
 * passing each frame's angles to the next gives continuous curves.
 */
export function toEuler(rotation: Quat, order: RotationOrder, near: Vec3 = [0, 0, 0]): Vec3 {
  const [i, j, k] = order;
  // The columns of the rotation's matrix.
  const [ci, cj, ck] = [
    rotate(rotation, UNIT_VECTORS[i]),
    rotate(rotation, UNIT_VECTORS[j]),
    rotate(rotation, UNIT_VECTORS[k]),
  ];
  const parity = (j - i + 3) % 3 === 1 ? 1 : -1;
  const middleCosine = Math.hypot(ci[i], cj[i]);
  const second = Math.atan2(parity * ck[i], middleCosine);
  // In gimbal lock only the outer angles' sum or difference is fixed, so the first stays where it was.
  const first = middleCosine < 1e-7 ? near[0] : Math.atan2(-parity * ck[j], ck[k]);
  const sine = parity * Math.sin(first);
  const cosine = Math.cos(first);
  const third = Math.atan2(parity * (cosine * ci[j] + sine * ci[k]), cosine * cj[j] + sine * cj[k]);
  return nearestEuler([first, second, third], near);
}
