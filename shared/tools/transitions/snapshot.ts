import type { Placement } from '../../base/math/placement.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import type { DriverSample } from '../../runtime/controller/span.ts';

/** One recorded frame of a drive. */
export interface Snapshot {
  /** The graph's, as they then were. */
  readonly sequences: readonly Sequence[];
  /** Each driver's samples. */
  readonly layers: readonly (readonly DriverSample[])[];
  /** The rig's channels, with angles that run on from the frame before. */
  readonly values: Float64Array;
  readonly placement: Placement;
}

export interface Recording {
  /** Frames a second. */
  readonly rate: number;
  readonly snapshots: readonly Snapshot[];
}
