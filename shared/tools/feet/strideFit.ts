import { ORIGIN, type Velocity } from '../../base/math/placement.ts';
import { range } from '../../base/math/scalar.ts';

/** A sole that is down, over one short step in time, as if the figure had no steady travel. Metres and seconds. */
export interface Stroke {
  /** Where it is. */
  readonly x: number;
  readonly z: number;
  /** How fast it moves. */
  readonly xRate: number;
  readonly zRate: number;
  readonly seconds: number;
}

/**
 * Going sideways, or turning, must leave no more than this share of the sliding. Otherwise it only fits noise, which is
 * likelier in a fall or a dive than in a cycle, and where it gains less than so many m/s.
 */
const MAX_SLIDING_LEFT = { clear: 0.6, doubtful: 0.2 };
const MIN_GAIN = 0.04;

/** In m/s and radians a second. Less is not worth a path that a `.ROT` cannot hold. */
const MIN_SIDEWAYS = 0.04;
const MIN_TURN_RATE = 0.06;

const TURN_FIT_ROUNDS = 6;

function weightedMedian(pairs: readonly (readonly [value: number, weight: number])[]): number {
  let remaining = pairs.reduce((sum, [, weight]) => sum + weight, 0) / 2;
  for (const [value, weight] of pairs.toSorted((a, b) => a[0] - b[0])) {
    remaining -= weight;
    if (remaining <= 0) return value;
  }
  return 0;
}

/** How fast a sole would still move over the ground. */
function slide({ x, z, xRate, zRate }: Stroke, velocity: Velocity): [x: number, z: number] {
  return [xRate + velocity.x + velocity.heading * z, zRate + velocity.z - velocity.heading * x];
}

/** The median ignores the scuffs at either end of a stance, which pull a mean down. */
function withTurn(strokes: readonly Stroke[], heading: number): Velocity {
  const against = (axis: 0 | 1): number =>
    weightedMedian(strokes.map((stroke) => [-slide(stroke, { ...ORIGIN, heading })[axis], stroke.seconds]));
  return { x: against(0), z: against(1), heading };
}

/** Fits the turn and the travel by turns. About the soles' own centre, the two hardly depend on each other. */
function turningFit(strokes: readonly Stroke[]): Velocity {
  const [x, z] = (['x', 'z'] as const).map(
    (axis) => strokes.reduce((sum, each) => sum + each[axis], 0) / strokes.length,
  );
  return range(TURN_FIT_ROUNDS).reduce(
    (velocity) => {
      const corrections = strokes.map((stroke): [number, number] => {
        const [slideX, slideZ] = slide(stroke, velocity);
        const radius = Math.hypot(stroke.x - x, stroke.z - z);
        return [(slideZ * (stroke.x - x) - slideX * (stroke.z - z)) / (radius ** 2 || 1), radius * stroke.seconds];
      });
      return withTurn(strokes, velocity.heading + weightedMedian(corrections));
    },
    withTurn(strokes, 0),
  );
}

/** The steady velocity under which soles slide least: straight ahead, unless going sideways or turning is clearly better. */
export function strideVelocity(strokes: readonly Stroke[], isLoop: boolean): Velocity {
  const sliding = (velocity: Velocity): number =>
    weightedMedian(strokes.map((stroke) => [Math.hypot(...slide(stroke, velocity)), stroke.seconds]));
  const better = (best: Velocity, next: Velocity): Velocity => {
    const [before, after] = [sliding(best), sliding(next)];
    const isWorthIt = isLoop && before - after > MIN_GAIN;
    return after < (isWorthIt ? MAX_SLIDING_LEFT.clear : MAX_SLIDING_LEFT.doubtful) * before ? next : best;
  };
  const withoutDrift = (velocity: Velocity): Velocity =>
    Math.abs(velocity.x) < MIN_SIDEWAYS ? { ...velocity, x: 0 } : velocity;
  const line = withTurn(strokes, 0);
  const straight = better({ ...line, x: 0 }, withoutDrift(line));
  const turning = withoutDrift(turningFit(strokes));
  return Math.abs(turning.heading) < MIN_TURN_RATE ? straight : better(straight, turning);
}
