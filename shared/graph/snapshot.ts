import type { Placement } from '../controller/placement.ts';
import type { DriverSample } from '../controller/span.ts';
import type { Sequence } from '../sequence/sequence.ts';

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
