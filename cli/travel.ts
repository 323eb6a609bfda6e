// Travel as the command line shows it: in mm and degrees, with the figure's left as +X and as a positive turn.

import { moveBetween, type Placement, velocityOf } from '@manikin/shared/base/math/placement';
import { rounded } from '@manikin/shared/base/math/scalar';
import { travelBetween, travels } from '@manikin/shared/evaluate/path';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { bodyPlacements } from '@manikin/shared/tools/path/bodyTravel';

const DEGREES_PER_RADIAN = 180 / Math.PI;

/** Rounded, and never minus zero. */
function tenths(value: number): number {
  return rounded(value, 1) + 0;
}

/** A placement, a move or a velocity, in mm and degrees. */
export function shownPlacement({ x, z, heading }: Placement): Placement {
  return { x: tenths(1000 * x), z: tenths(1000 * z), heading: tenths(heading * DEGREES_PER_RADIAN) };
}

/** The move that is keyed in the body, from the start to the end. */
export function bodyMove(sequence: Sequence): Placement {
  const places = bodyPlacements(sequence);
  return moveBetween(places[0], places[places.length - 1]);
}

export interface MeanTravel {
  /** In mm/s. Negative for a figure that goes straight back, as a sequence's own speed is. */
  readonly speed: number;
  /** In degrees to the left of straight ahead. */
  readonly direction: number;
  /** In degrees a second, to the left. */
  readonly turnRate: number;
}

/** The path's mean travel, or the body's where there is no path, as in a BVH. */
export function meanTravel(sequence: Sequence): MeanTravel {
  const move = travels(sequence) ? travelBetween(sequence, 0, sequence.duration) : bodyMove(sequence);
  const { x, z, heading } = shownPlacement(velocityOf(move, sequence.duration / 1000));
  if (x === 0) return { speed: z, direction: 0, turnRate: heading };
  return {
    speed: tenths(Math.hypot(x, z)),
    direction: tenths(Math.atan2(x, z) * DEGREES_PER_RADIAN),
    turnRate: heading,
  };
}
