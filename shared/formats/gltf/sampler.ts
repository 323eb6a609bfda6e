import type { Transform } from '../../base/math/matrix.ts';
import { vectorAt } from '../../base/math/vector.ts';
import { evaluateCurve, quatAt } from '../../builder/curve.ts';
import type { OriginalKeys } from '../../model/sequence/original.ts';
import { LAYOUT } from '../../runtime/clip/channel.ts';

/** One channel of a glTF animation that moves a bone. */
export interface Sampler {
  readonly bone: number;
  readonly property: keyof Transform;
  readonly keys: OriginalKeys;
}

export const INTERPOLATION_NAMES = { step: 'STEP', linear: 'LINEAR', cubic: 'CUBICSPLINE' } as const;

const value = new Float64Array(4);

/** In seconds: far less than a frame. */
const INSTANT = 1e-6;

/** A sampler's value at a time in seconds. */
export function samplerValue({ property, keys }: Sampler, time: number): Transform[keyof Transform] {
  const { times, values, interpolation } = keys;
  const curve = { item: property, width: LAYOUT[property].width, times, values, interpolation };
  try {
    evaluateCurve(curve, time, value);
  } catch {
    // Halfway between a cubic key and its own negation, a rotation has no length.
    evaluateCurve(curve, time - INSTANT, value);
  }
  return property === 'rotation' ? quatAt(value, 0) : vectorAt(value, 0);
}
