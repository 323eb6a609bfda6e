import { lerp } from './scalar.ts';
import type { Vec3 } from './vector.ts';

/** A place on the floor, or a move across it. The figure faces +Z at heading 0, and its left is +X. */
export interface Placement {
  /** In metres. */
  readonly x: number;
  readonly z: number;
  /** About +Y, in radians. Never wrapped. */
  readonly heading: number;
}

export const ORIGIN: Placement = { x: 0, z: 0, heading: 0 };

export function straightAhead(metres: number): Placement {
  return { x: 0, z: metres, heading: 0 };
}

/** Where `move`, given in the figure's own frame, takes it from `start`. */
export function moved(start: Placement, move: Placement): Placement {
  const sine = Math.sin(start.heading);
  const cosine = Math.cos(start.heading);
  return {
    x: start.x + move.x * cosine + move.z * sine,
    z: start.z + move.z * cosine - move.x * sine,
    heading: start.heading + move.heading,
  };
}

/** The move that takes the figure from one place to another. */
export function moveBetween(from: Placement, to: Placement): Placement {
  return moved({ ...ORIGIN, heading: -from.heading }, { ...to, x: to.x - from.x, z: to.z - from.z });
}

/** The move that undoes this one. */
export function invertMove(move: Placement): Placement {
  return moveBetween(move, ORIGIN);
}

/** A point of the figure, once the figure stands at a placement. */
export function placedPoint(placement: Placement, [x, y, z]: Vec3): Vec3 {
  const placed = moved(placement, { x, z, heading: 0 });
  return [placed.x, y, placed.z];
}

/** A placement's change in a second, in the figure's own frame. Held steady, it makes a line or a circle. */
export type Velocity = Placement;

/** How much shorter the chord of an arc is than the arc. */
function chordRatio(turn: number): number {
  return Math.abs(turn) < 1e-9 ? 1 : Math.sin(turn / 2) / (turn / 2);
}

/** The move that a steady velocity makes in so many seconds, of either sign. */
export function steadyMove(velocity: Velocity, seconds: number): Placement {
  const turn = velocity.heading * seconds;
  const reach = seconds * chordRatio(turn);
  return moved({ ...ORIGIN, heading: turn / 2 }, { x: velocity.x * reach, z: velocity.z * reach, heading: turn / 2 });
}

/** Below this, an arc is so near a whole circle that its chord tells nothing of its size. */
const MIN_CHORD_RATIO = 0.02;

/** The steady velocity that makes a move in so many seconds. A move of nearly whole turns gets only its turn. */
export function velocityOf(move: Placement, seconds: number): Velocity {
  if (seconds === 0) return ORIGIN;
  const ratio = chordRatio(move.heading);
  const chord = moveBetween({ ...ORIGIN, heading: move.heading / 2 }, move);
  const rate = Math.abs(ratio) < MIN_CHORD_RATIO ? 0 : 1 / (seconds * ratio);
  return { x: chord.x * rate, z: chord.z * rate, heading: move.heading / seconds };
}

/** Over the floor, in metres. */
export function distanceBetween(a: Placement, b: Placement): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

/** Part by part, so headings must already be on the same turn. */
export function mixPlacements(from: Placement, to: Placement, fraction: number): Placement {
  return {
    x: lerp(from.x, to.x, fraction),
    z: lerp(from.z, to.z, fraction),
    heading: lerp(from.heading, to.heading, fraction),
  };
}

/** A move that is made so many times over: a whole number, of either sign. */
export function repeatedMove(move: Placement, times: number): Placement {
  let total = ORIGIN;
  let doubled = times < 0 ? invertMove(move) : move;
  for (let left = Math.abs(times); left >= 1; left = Math.floor(left / 2)) {
    if (left % 2 === 1) total = moved(total, doubled);
    doubled = moved(doubled, doubled);
  }
  return total;
}
