import { fromBasis, type Quat } from './quaternion.ts';
import { type Axis, cross, normalize, type Vec3 } from './vector.ts';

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
