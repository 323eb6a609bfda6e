import { type Quat, rotate } from './quaternion.ts';
import { nearestTurn } from './scalar.ts';
import { type Axis, UNIT_VECTORS, type Vec3 } from './vector.ts';

/** Three different axes. The rotation is R(first) × R(second) × R(third). */
export type RotationOrder = readonly [Axis, Axis, Axis];

/**
 * The three angles of a rotation, in radians and in `order`. Of all the answers, the one closest to `near`, so that
 * passing each frame's angles to the next gives continuous curves.
 */
export function toEuler(rotation: Quat, order: RotationOrder, near: Vec3 = [0, 0, 0]): Vec3 {
  const [i, j, k] = order;
  const columns = UNIT_VECTORS.map((unit) => rotate(rotation, unit));
  const at = (row: Axis, column: Axis): number => columns[column][row];
  const parity = (j - i + 3) % 3 === 1 ? 1 : -1;
  const middleCosine = Math.hypot(at(i, i), at(i, j));
  const second = Math.atan2(parity * at(i, k), middleCosine);
  // In gimbal lock only the outer angles' sum or difference is fixed, so the first stays where it was.
  const first = middleCosine < 1e-7 ? near[0] : Math.atan2(-parity * at(j, k), at(k, k));
  const [sine, cosine] = [parity * Math.sin(first), Math.cos(first)];
  const third = Math.atan2(parity * (cosine * at(j, i) + sine * at(k, i)), cosine * at(j, j) + sine * at(k, j));

  const closest = (a: number, b: number, c: number): Vec3 => [
    nearestTurn(a, near[0]),
    nearestTurn(b, near[1]),
    nearestTurn(c, near[2]),
  ];
  const gap = (angles: Vec3): number => angles.reduce((sum, angle, index) => sum + Math.abs(angle - near[index]), 0);
  const direct = closest(first, second, third);
  const flipped = closest(first + Math.PI, Math.PI - second, third + Math.PI);
  return gap(flipped) < gap(direct) ? flipped : direct;
}
