import { MATRIX_SIZE, type Matrices, transformPoint } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { type Vec3, vectorAt } from '../../base/math/vector.ts';
import type { ContactPoint } from './rig.ts';

export const INFLUENCES = 4;

/** A model's vertices as its bones carry them, whatever the rest pose. Each has `INFLUENCES` slots, heaviest first. */
export interface Skin {
  readonly count: number;
  readonly bones: Uint16Array;
  /** A vertex's weights add up to 1. */
  readonly weights: Float32Array;
  /** Three numbers a slot: the vertex in that bone's space. */
  readonly points: Float32Array;
}

export const NO_SKIN: Skin = {
  count: 0,
  bones: new Uint16Array(),
  weights: new Float32Array(),
  points: new Float32Array(),
};

/** The bone that moves a vertex most. */
export function ownerOf({ bones }: Skin, vertex: number): number {
  return bones[vertex * INFLUENCES];
}

export function skinPoint({ bones, weights, points }: Skin, vertex: number, matrices: Matrices): Vec3 {
  const sum: [number, number, number] = [0, 0, 0];
  for (let slot = vertex * INFLUENCES; slot < (vertex + 1) * INFLUENCES && weights[slot] > 0; slot++) {
    // Spelt out, since reading a rig places every vertex several times.
    for (let axis = 0, at = bones[slot] * MATRIX_SIZE; axis < 3; axis++, at++) {
      const turned =
        matrices[at] * points[3 * slot] +
        matrices[at + 4] * points[3 * slot + 1] +
        matrices[at + 8] * points[3 * slot + 2];
      sum[axis] += (turned + matrices[at + 12]) * weights[slot];
    }
  }
  return sum;
}

/** A vertex as a point of a sole. */
export function contactOfVertex({ bones, weights, points }: Skin, vertex: number): ContactPoint {
  const [{ bone, point }, ...blend] = range(INFLUENCES)
    .map((index) => vertex * INFLUENCES + index)
    .filter((slot) => weights[slot] > 0)
    .map((slot) => ({ bone: bones[slot], point: vectorAt(points, 3 * slot), weight: weights[slot] }));
  return blend.length > 0 ? { bone, point, blend } : { bone, point };
}

/** Where a point is in a pose, given as each bone's matrix. */
export function contactPlace(matrices: Matrices, { bone, point, blend }: ContactPoint): Vec3 {
  const own = transformPoint(matrices, bone, point);
  if (!blend) return own;
  let [x, y, z] = own;
  for (const other of blend) {
    const place = transformPoint(matrices, other.bone, other.point);
    x += other.weight * (place[0] - own[0]);
    y += other.weight * (place[1] - own[1]);
    z += other.weight * (place[2] - own[2]);
  }
  return [x, y, z];
}

/** The bones that move a point. */
export function bonesOfContact({ bone, blend = [] }: ContactPoint): number[] {
  return [bone, ...blend.map((other) => other.bone)];
}
