export type Vec3 = readonly [x: number, y: number, z: number];
/** X, Y or Z. */
export type Axis = 0 | 1 | 2;

export const ZERO: Vec3 = [0, 0, 0];
export const ONE: Vec3 = [1, 1, 1];
export const AXES: readonly Axis[] = [0, 1, 2];
export const AXIS_NAMES: readonly string[] = ['X', 'Y', 'Z'];
export const UNIT_VECTORS: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The figure's own directions at rest, in stage space. */
export const [LEFT, UP, FORWARD] = UNIT_VECTORS;

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(a: Vec3, factor: number): Vec3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(a: Vec3): number {
  return Math.sqrt(dot(a, a));
}

export function distance(a: Vec3, b: Vec3): number {
  return length(subtract(a, b));
}

/** The zero vector stays zero. */
export function normalize(a: Vec3): Vec3 {
  return scale(a, 1 / (length(a) || 1));
}

export function mix(from: Vec3, to: Vec3, fraction: number): Vec3 {
  return add(from, scale(subtract(to, from), fraction));
}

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

/** The part of a vector at right angles to a unit vector. */
export function across(vector: Vec3, unit: Vec3): Vec3 {
  return subtract(vector, scale(unit, dot(vector, unit)));
}

export function vectorAt(values: ArrayLike<number>, at: number): Vec3 {
  return [values[at], values[at + 1], values[at + 2]];
}
