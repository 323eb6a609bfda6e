import { moved, type Placement } from '../base/math/placement.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { accumulatedTravel, blendMoves } from '../runtime/controller/travel.ts';
import { placementAt, travelBetween, travels } from './path.ts';

/** One of the sequences that play together. */
export interface PathShare {
  readonly sequence: Sequence;
  /** Its share of the legs, 0..1. */
  readonly weight: number;
  /** Its own time at a time of the blend. Both are in ms. */
  readonly clock: (time: number) => number;
}

/** The path of sequences that play together, as a driver blends paths: a placement for each time in 0..duration ms. */
export function blendPaths(shares: readonly PathShare[], duration: number): (time: number) => Placement {
  const startOf = (field: keyof Placement): number =>
    shares.reduce((sum, { sequence, weight }) => sum + weight * placementAt(sequence, 0)[field], 0);
  const start = { x: startOf('x'), z: startOf('z'), heading: startOf('heading') };
  const moving = shares.filter(({ sequence, weight }) => weight > 0 && travels(sequence));
  const travelAt = accumulatedTravel(duration / 1000, (from, to) =>
    blendMoves(
      moving.map(({ sequence, weight, clock }) => ({
        move: travelBetween(sequence, clock(from * duration), clock(to * duration)),
        weight,
      })),
    ),
  );
  return (time) => moved(start, travelAt(time / (duration || 1)));
}
