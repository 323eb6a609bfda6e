import type { Placement } from '../base/math/placement.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { placementAt } from './path.ts';
import { sampleTime } from './sample.ts';

/** A figure at one instant. */
export interface Evaluated {
  /** Each rig channel's value, in counts: the pose in stage space, before it is placed. */
  readonly values: Float64Array;
  readonly placement: Placement;
}

/**
 * The pose and the placement after `elapsed` ms of playback. It depends on nothing but its arguments, so scrubbing,
 * exports and tests agree. Its halves are `sample.ts` and `path.ts`, for callers that need only one.
 */
export function evaluate(sequence: Sequence, elapsed: number, out?: Float64Array): Evaluated {
  return { values: sampleTime(sequence, elapsed, out), placement: placementAt(sequence, elapsed) };
}
