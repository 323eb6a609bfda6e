import { distanceBetween, type Placement, steadyMove, velocityOf } from '../base/math/placement.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { frameToTime } from '../model/sequence/time.ts';
import { setVelocity, withPath } from './path.ts';

/** In metres and in radians. A path this near to a steady one is baked as that. */
const STEADY_TOLERANCE = 0.001;

/**
 * Gives a newly baked sequence a path, from a placement for each of frames 0..K. However long it is, a steady one gets
 * no keys, so that a blend of plain speeds is a plain speed.
 */
export function withBakedPath(baked: Sequence, placements: readonly Placement[]): Sequence {
  const velocity = velocityOf(placements[placements.length - 1], baked.duration / 1000);
  const isSteady = placements.every((place, frame) => {
    const steady = steadyMove(velocity, frameToTime(baked, frame) / 1000);
    return Math.max(distanceBetween(place, steady), Math.abs(place.heading - steady.heading)) <= STEADY_TOLERANCE;
  });
  return isSteady ? setVelocity(baked, velocity) : withPath(baked, placements);
}
