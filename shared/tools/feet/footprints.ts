import { placedPoint } from '../../base/math/placement.ts';
import { mix, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { legsOf } from './legs.ts';
import { measureSlip, type Stance } from './slip.ts';
import { solePaths } from './solePaths.ts';

/** The mark that a stance leaves, on the floor in the first lap of the path. */
export interface Footprint {
  readonly stance: Stance;
  /** When the foot came down, in ms. */
  readonly time: number;
  readonly centre: Vec3;
  /** From heel to toe. */
  readonly along: Vec3;
}

/** One for each stance, in time order, where the foot was at its flattest. */
export const footprintsOf = memoize((sequence: Sequence): readonly Footprint[] => {
  const paths = solePaths(sequence);
  return measureSlip(sequence).stances.map((stance) => {
    const path = paths[legsOf(sequence.rig).indexOf(sequence.rig.limbs[stance.limb])];
    const [first, last] = [stance.start, stance.end].map((frame) => Math.round(frame * path.samplesPerFrame));
    const ends = (sample: number): Vec3[] => [path.point(sample, 0), path.point(sample, path.contacts.length - 1)];
    const raised = (sample: number): number => Math.max(...ends(sample).map((end) => end[1]));
    let flattest = first;
    for (let sample = first; sample <= last; sample++) if (raised(sample) < raised(flattest)) flattest = sample;
    const [heel, toe] = ends(flattest).map((end) => placedPoint(path.placement(flattest), end));
    const [x, , z] = mix(heel, toe, 0.5);
    return { stance, time: path.time(first), centre: [x, 0, z], along: subtract(toe, heel) };
  });
});
