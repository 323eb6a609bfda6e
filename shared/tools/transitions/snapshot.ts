import type { Placement } from '../../base/math/placement.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import type { DriverSample } from '../../runtime/controller/span.ts';

/** In ms. Whole, so that the frame count divides the duration and MANEDIT plays the result steadily. */
export const RECORDED_INTERVAL = 20;

/** One recorded frame of a drive. */
export interface Snapshot {
  /** The graph's, as they then were. */
  readonly sequences: readonly Sequence[];
  /** Each driver's samples. */
  readonly layers: readonly (readonly DriverSample[])[];
  readonly placement: Placement;
}
