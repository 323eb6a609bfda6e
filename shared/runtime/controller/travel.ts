// How a game follows paths: one sequence's, and those of several that blend.

import { moved, ORIGIN, type Placement, steadyMove, velocityOf } from '../../base/math/placement.ts';
import { createMove, Stretch } from './flatMove.ts';
import type { GraphSequence } from './graph.ts';

/** Whether the path is a forward speed and nothing else. */
export function goesStraight({ sideways, turnRate, path }: GraphSequence): boolean {
  return !sideways && !turnRate && !path;
}

const stretch = new Stretch();

/** The move over a signed step from a time, in the figure's own frame there. A loop goes on, and anything else stops. */
export function travelOver(sequence: GraphSequence, time: number, step: number): Placement {
  Object.assign(stretch, { time, step });
  const [x, z, heading] = stretch.travel(sequence, createMove());
  return { x, z, heading };
}

/** One of the things that blend: its move over a short stretch, and its share of the result. */
export interface WeightedMove {
  readonly move: Placement;
  readonly weight: number;
}

/** The move made at the weighted sum of several moves' velocities. */
export function blendMoves(moves: readonly WeightedMove[]): Placement {
  const sum = { x: 0, z: 0, heading: 0 };
  for (const { move, weight } of moves) {
    // One move needs no arc fitted to it, which a jump of a whole turn would not allow.
    if (weight === 1 && moves.every((other) => other.move === move || other.weight === 0)) return move;
    const velocity = velocityOf(move, 1);
    sum.x += weight * velocity.x;
    sum.z += weight * velocity.z;
    sum.heading += weight * velocity.heading;
  }
  return steadyMove(sum, 1);
}

/** In seconds: the stretch over which paths that blend are taken to be arcs. */
const TRAVEL_STEP = 1 / 120;
const MAX_TRAVEL_STEPS = 16_384;

/**
 * Adds up short moves over something that lasts `seconds`, and gives the move from its start to a fraction of it. The
 * steps are fixed, so the result does not depend on when it is asked for.
 */
export function accumulatedTravel(
  seconds: number,
  moveOver: (from: number, to: number) => Placement,
): (along: number) => Placement {
  const steps = Math.min(Math.ceil(seconds / TRAVEL_STEP), MAX_TRAVEL_STEPS) || 1;
  const reached = [ORIGIN];
  return (along) => {
    const step = Math.min(Math.floor(along * steps), steps);
    for (let last = reached.length - 1; last < step; last++) {
      reached.push(moved(reached[last], moveOver(last / steps, (last + 1) / steps)));
    }
    if (along <= step / steps) return reached[Math.max(step, 0)];
    return step < 0 ? ORIGIN : moved(reached[step], moveOver(step / steps, along));
  };
}
