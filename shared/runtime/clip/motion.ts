import { badWeight, isWeight } from './blend.ts';
import type { Channel } from './channel.ts';
import { multiplyAt, normalizeAt } from './rotation.ts';

/** A rigid move in seven floats: translation x, y, z, then rotation x, y, z, w. */
export type Motion = Float32Array;
export const MOTION_SIZE = 7;

/** A motion is laid out as the start of a transform, so it plays as two channels of a bone 0. */
export const MOTION_CHANNELS: readonly Channel[] = [
  { bone: 0, property: 'translation' },
  { bone: 0, property: 'rotation' },
];

export interface MotionLayer {
  readonly motion: Motion;
  /** 0..1. */
  readonly weight: number;
}

/** The motion that goes nowhere. */
export function createMotion(): Motion {
  return resetMotion(new Float32Array(MOTION_SIZE));
}

export function resetMotion(motion: Motion): Motion {
  for (let at = 0; at < MOTION_SIZE - 1; at++) motion[at] = 0;
  motion[MOTION_SIZE - 1] = 1;
  return motion;
}

/** Writes `a` then `b`, or with `sign` −1, the inverse of `a` then `b`. `b` and `out` start at `at`, and may be one. */
export function chainMotion(a: Motion, sign: 1 | -1, b: Float32Array, out: Float32Array, at = 0): void {
  const inverse = sign < 0;
  const x = inverse ? b[at] - a[0] : b[at];
  const y = inverse ? b[at + 1] - a[1] : b[at + 1];
  const z = inverse ? b[at + 2] - a[2] : b[at + 2];
  const qx = a[3] * sign;
  const qy = a[4] * sign;
  const qz = a[5] * sign;
  const cx = 2 * (qy * z - qz * y);
  const cy = 2 * (qz * x - qx * z);
  const cz = 2 * (qx * y - qy * x);
  out[at] = (inverse ? 0 : a[0]) + x + a[6] * cx + qy * cz - qz * cy;
  out[at + 1] = (inverse ? 0 : a[1]) + y + a[6] * cy + qz * cx - qx * cz;
  out[at + 2] = (inverse ? 0 : a[2]) + z + a[6] * cz + qx * cy - qy * cx;
  multiplyAt(a, 3, sign, b, at + 3, out, at + 3);
}

/** `first`, then `second` from where that ends. `out` may be either of them. */
export function composeMotion(first: Motion, second: Motion, out: Motion = createMotion()): Motion {
  chainMotion(first, 1, second, out);
  return out;
}

const sums = new Float64Array(MOTION_SIZE);

/** The weighted mean of motions, to go with a blend of their poses. No weight at all gives no motion. */
export function blendMotion(layers: readonly MotionLayer[], out: Motion = createMotion()): Motion {
  let total = 0;
  let first: Motion | undefined;
  for (let at = 0; at < MOTION_SIZE; at++) sums[at] = 0;
  for (let index = 0; index < layers.length; index++) {
    const { motion, weight } = layers[index];
    if (!isWeight(weight)) throw badWeight(weight);
    if (weight === 0) continue;
    first ??= motion;
    const agreement = first[3] * motion[3] + first[4] * motion[4] + first[5] * motion[5] + first[6] * motion[6];
    for (let at = 0; at < MOTION_SIZE; at++) sums[at] += motion[at] * (at >= 3 && agreement < 0 ? -weight : weight);
    total += weight;
  }
  if (total === 0) return resetMotion(out);
  for (let at = 0; at < MOTION_SIZE; at++) out[at] = sums[at] / total;
  normalizeAt(out, 3);
  return out;
}
