import { fromBasis, multiply, type Quat } from './quaternion.ts';
import { AXES, type Axis, cross, dot, normalize, subtract, UNIT_VECTORS, type Vec3, vectorOf, ZERO } from './vector.ts';

/** Affine 4×4 matrices end to end, each column by column as in glTF and three.js. Functions take one's index. */
export type Matrices = Float64Array;
export const MATRIX_SIZE = 16;

/** Scale, then rotation, then translation. */
export interface Transform {
  readonly translation: Vec3;
  readonly rotation: Quat;
  readonly scale: Vec3;
}

export function createMatrices(count: number): Matrices {
  return new Float64Array(count * MATRIX_SIZE);
}

export function writeTransform(out: Matrices, index: number, { translation, rotation, scale }: Transform): void {
  const [x, y, z, w] = rotation;
  const at = index * MATRIX_SIZE;
  out[at] = (1 - 2 * (y * y + z * z)) * scale[0];
  out[at + 1] = 2 * (x * y + z * w) * scale[0];
  out[at + 2] = 2 * (x * z - y * w) * scale[0];
  out[at + 4] = 2 * (x * y - z * w) * scale[1];
  out[at + 5] = (1 - 2 * (x * x + z * z)) * scale[1];
  out[at + 6] = 2 * (y * z + x * w) * scale[1];
  out[at + 8] = 2 * (x * z + y * w) * scale[2];
  out[at + 9] = 2 * (y * z - x * w) * scale[2];
  out[at + 10] = (1 - 2 * (x * x + y * y)) * scale[2];
  out[at + 12] = translation[0];
  out[at + 13] = translation[1];
  out[at + 14] = translation[2];
  out[at + 15] = 1;
}

/** Replaces a matrix by `outer` × itself. */
export function premultiply(target: Matrices, index: number, outer: Matrices, outerIndex: number): void {
  const from = outerIndex * MATRIX_SIZE;
  for (let column = 0; column < 4; column++) {
    const at = index * MATRIX_SIZE + column * 4;
    const x = target[at];
    const y = target[at + 1];
    const z = target[at + 2];
    const w = target[at + 3];
    for (let row = 0; row < 3; row++) {
      const of = from + row;
      target[at + row] = outer[of] * x + outer[of + 4] * y + outer[of + 8] * z + outer[of + 12] * w;
    }
  }
}

export function originOf(matrices: Matrices, index: number): Vec3 {
  const at = index * MATRIX_SIZE + 12;
  return [matrices[at], matrices[at + 1], matrices[at + 2]];
}

/** Where a matrix takes a unit vector along one axis, scale included. */
export function axisOf(matrices: Matrices, index: number, axis: Axis): Vec3 {
  const at = index * MATRIX_SIZE + axis * 4;
  return [matrices[at], matrices[at + 1], matrices[at + 2]];
}

export function transformDirection(matrices: Matrices, index: number, [x, y, z]: Vec3): Vec3 {
  const at = index * MATRIX_SIZE;
  return [
    matrices[at] * x + matrices[at + 4] * y + matrices[at + 8] * z,
    matrices[at + 1] * x + matrices[at + 5] * y + matrices[at + 9] * z,
    matrices[at + 2] * x + matrices[at + 6] * y + matrices[at + 10] * z,
  ];
}

export function transformPoint(matrices: Matrices, index: number, point: Vec3): Vec3 {
  const [x, y, z] = transformDirection(matrices, index, point);
  const at = index * MATRIX_SIZE + 12;
  return [x + matrices[at], y + matrices[at + 1], z + matrices[at + 2]];
}

/** A matrix's rotation, without its scale or shear. */
export function rotationOf(matrices: Matrices, index: number): Quat {
  const x = normalize(axisOf(matrices, index, 0));
  const z = normalize(cross(x, axisOf(matrices, index, 1)));
  return fromBasis(x, cross(z, x), z);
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

/** A matrix's inverse, column by column. */
export function inverseOf(matrices: Matrices, index: number): number[] {
  const origin = pointInside(matrices, index, ZERO);
  return [
    ...UNIT_VECTORS.flatMap((unit) => [...subtract(pointInside(matrices, index, unit), origin), 0]),
    ...origin,
    1,
  ];
}
