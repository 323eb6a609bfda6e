import { type Matrices, orientationOf } from '../../base/math/matrix.ts';
import { invert, multiply, type Quat } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { AXES, distance, dot, mean, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { INFLUENCES, ownerOf, type Skin, skinPoint } from '../../model/rig/skin.ts';

/** A moment of a clip, and the moment just after it, as each bone's matrix on the stage. */
export interface Glimpse {
  readonly pose: Matrices;
  readonly next: Matrices;
}

/** What a file shows of its figure besides the bones. */
export interface Evidence {
  readonly skin: Skin;
  /** Moments spread over each of some clips, as they play on this rig's stage. */
  readonly glimpses?: (rig: Rig) => readonly (readonly Glimpse[])[];
}

/** A rig's rest pose, skin and motion, measured on its stage. Lists are by bone. */
export interface Survey {
  readonly rig: Rig;
  readonly skin: Skin;
  readonly at: readonly Vec3[];
  readonly clips: readonly (readonly Glimpse[])[];
  /** The places at rest of the vertices that the bone moves most. */
  readonly flesh: readonly (readonly Vec3[])[];
  /** Whether the bone, or one below it, moves any skin. With no skin, every bone counts. */
  readonly isSolid: readonly boolean[];
  /** The far end of the bone's own skin, or its origin if it has none. */
  readonly tips: readonly Vec3[];
  /** The longest side of the box around the figure. */
  readonly size: number;
}

/** The least and the greatest of some points' distances along a direction. */
export function extent(points: readonly Vec3[], direction: Vec3): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const point of points) {
    const along = dot(point, direction);
    low = Math.min(low, along);
    high = Math.max(high, along);
  }
  return [low, high];
}

/** The longest side of the box around some points. */
export function sizeOf(points: readonly Vec3[]): number {
  const sides = AXES.map((axis) => extent(points, [Number(axis === 0), Number(axis === 1), Number(axis === 2)]));
  return Math.max(0, ...sides.map(([low, high]) => high - low));
}

/** The value that this share of some numbers lies below. NaN if there are none. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? Number.NaN;
}

export function average(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

/** The first item of the highest score. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.reduce((top, each, index) => (each > scores[top] ? index : top), 0)];
}

export function pathLength(points: readonly Vec3[]): number {
  return points.slice(1).reduce((sum, point, index) => sum + distance(point, points[index]), 0);
}

/** The turn that takes directions of a pose back to where a bone carries them at rest. */
export function backToRest(rig: Rig, pose: Matrices, bone: number): Quat {
  return multiply(orientationOf(restMatrices(rig), bone), invert(orientationOf(pose, bone)));
}

function tipOf(origin: Vec3, flesh: readonly Vec3[]): Vec3 {
  if (flesh.length === 0) return origin;
  const along = normalize(subtract(mean(flesh), origin));
  const [low, high] = extent(flesh, along);
  const far = flesh.filter((point) => dot(point, along) >= high - 0.2 * (high - low));
  return far.length > 0 ? mean(far) : origin;
}

export function surveyOf(rig: Rig, { skin, glimpses }: Evidence): Survey {
  const at = restOrigins(rig);
  const rest = restMatrices(rig);
  const flesh = rig.bones.map((): Vec3[] => []);
  const isSolid = rig.bones.map(() => skin.count === 0);
  for (let vertex = 0; vertex < skin.count; vertex++) {
    flesh[ownerOf(skin, vertex)].push(skinPoint(skin, vertex, rest));
    for (let slot = vertex * INFLUENCES; slot < (vertex + 1) * INFLUENCES; slot++) {
      if (skin.weights[slot] > 0.1) isSolid[skin.bones[slot]] = true;
    }
  }
  for (const bone of range(rig.bones.length).reverse()) {
    if (isSolid[bone] && rig.bones[bone].parent >= 0) isSolid[rig.bones[bone].parent] = true;
  }
  // Nodes above the figure may be anywhere, such as at the origin of a capture's floor.
  const isCarrier = (bone: number): boolean => rig.bones[bone].parent < 0 && rig.bones.length > 8;
  const points = skin.count > 0 ? flesh.flat() : at.filter((_, bone) => !isCarrier(bone));
  const tips = at.map((origin, bone) => tipOf(origin, flesh[bone]));
  return { rig, skin, at, clips: glimpses?.(rig) ?? [], flesh, isSolid, tips, size: sizeOf(points) };
}
