import { axisOf, type Matrices, originOf, rotationOf } from '../math/matrix.ts';
import { IDENTITY, multiply, normalizeQuat, type Quat } from '../math/quaternion.ts';
import {
  AXES,
  type Axis,
  add,
  cross,
  dot,
  normalize,
  scale,
  subtract,
  UNIT_VECTORS,
  type Vec3,
  ZERO,
} from '../math/vector.ts';

export const [LEFT, UP, FORWARD] = UNIT_VECTORS;

export function vectorOf(component: (axis: Axis) => number): Vec3 {
  return [component(0), component(1), component(2)];
}

export function mean(points: readonly Vec3[]): Vec3 {
  return scale(points.reduce(add, ZERO), 1 / (points.length || 1));
}

export function mainAxis(vector: Vec3): Axis {
  return AXES.reduce((best, axis) => (Math.abs(vector[axis]) > Math.abs(vector[best]) ? axis : best));
}

/** The one of ±X, ±Y and ±Z that is nearest to a direction. */
export function nearestAxis(direction: Vec3): Vec3 {
  const main = mainAxis(direction);
  return vectorOf((axis) => (axis !== main ? 0 : direction[axis] < 0 ? -1 : 1));
}

/** The smallest rotation that takes one direction to another. */
export function shortestTurn(from: Vec3, to: Vec3): Quat {
  const [a, b] = [normalize(from), normalize(to)];
  const w = 1 + dot(a, b);
  if (Number.isNaN(w)) return IDENTITY;
  return normalizeQuat(w > 1e-9 ? [...cross(a, b), w] : [...cross(a, UNIT_VECTORS[(mainAxis(a) + 1) % 3]), 0]);
}

/** How far a rotation in stage space turns the figure to its left, in radians. */
export function headingOf([, y, , w]: Quat): number {
  return 2 * Math.atan2(w < 0 ? -y : y, Math.abs(w));
}

/** A matrix's rotation. A reflection counts as a negative scale on all three axes, which leaves turns as they are. */
export function orientationOf(matrices: Matrices, index: number): Quat {
  const [x, y, z] = AXES.map((axis) => axisOf(matrices, index, axis));
  const rotation = rotationOf(matrices, index);
  return dot(cross(x, y), z) < 0 ? multiply(rotation, [0, 0, 1, 0]) : rotation;
}

/** The point that a matrix takes to `point`. */
export function pointInside(matrices: Matrices, index: number, point: Vec3): Vec3 {
  const columns = AXES.map((axis) => axisOf(matrices, index, axis));
  const offset = subtract(point, originOf(matrices, index));
  const volume = dot(cross(columns[0], columns[1]), columns[2]) || 1;
  return vectorOf((axis) => dot(cross(columns[(axis + 1) % 3], columns[(axis + 2) % 3]), offset) / volume);
}
