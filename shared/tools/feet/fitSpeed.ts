import { InputError } from '../../base/errors.ts';
import { range } from '../../base/math/scalar.ts';
import { setSpeed } from '../../edit/properties.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { HIGHEST_HOVER, stanceSpans } from './contacts.ts';
import { requireLegs, sizeOf } from './legs.ts';
import { runsOf, type Span } from './runs.ts';
import { type SolePath, solePaths } from './solePaths.ts';

/** In mm/s: a foot slower than this is not striding. */
const LEAST_STRIDING = 200;
/** Feet drag through their swing if those on the floor go forward and backward for at least these shares of the time. */
const DRAGGING = { forward: 0.28, backward: 0.15 };

/** How fast a foot moves backward, in mm/s, and for how many ms. */
interface Stroke {
  readonly speed: number;
  readonly time: number;
}

function strokesIn(path: SolePath, spans: readonly Span[]): Stroke[] {
  return spans.flatMap(([first, last]) =>
    range(last - first).map((step) => {
      const time = path.time(first + step + 1) - path.time(first + step);
      return { speed: (-1e6 * path.skid(first + step, 0)[2]) / time, time };
    }),
  );
}

function totalTime(strokes: readonly Stroke[]): number {
  return strokes.reduce((sum, { time }) => sum + time, 0);
}

function medianSpeed(strokes: readonly Stroke[]): number | null {
  let remaining = totalTime(strokes) / 2;
  for (const { speed, time } of strokes.toSorted((a, b) => a.speed - b.speed)) {
    remaining -= time;
    if (remaining <= 0) return speed;
  }
  return null;
}

/**
 * The median speed at which feet that are down move backward, in mm/s, or null if no foot comes near the floor. The
 * median ignores the scuffs at either end of a stance, which pull a mean down.
 */
function strideSpeed(sequence: Sequence): number | null {
  const { rig } = sequence;
  const legs = requireLegs(rig);
  const paths = solePaths(sequence);
  const down = paths.flatMap((path, index) => strokesIn(path, stanceSpans(path, rig.limbs.indexOf(legs[index]))));
  const share = (direction: number): number =>
    totalTime(down.filter(({ speed }) => direction * speed > LEAST_STRIDING)) / totalTime(down);
  const drags = share(-1) > DRAGGING.forward && share(1) > DRAGGING.backward;
  if (!drags || !loops(sequence) || sequence.contacts) return medianSpeed(down);
  // The floor does not show which foot carries the figure, so it is taken to be whichever is low and going backward.
  const low = paths.flatMap((path) =>
    strokesIn(
      path,
      runsOf(path.steps + 1, (sample) => path.height(sample) < HIGHEST_HOVER * sizeOf(rig)),
    ),
  );
  // Such a foot eases in and out of its stroke, and it is the whole stroke's length that has to fit.
  const backward = low.filter(({ speed }) => speed > 0);
  return backward.reduce((sum, { speed, time }) => sum + speed * time, 0) / totalTime(backward);
}

/**
 * Sets the speed from the stride. No key changes.
 * @throws InputError if the rig has no legs, or no foot comes near the floor.
 */
export function fitSpeed(sequence: Sequence): Sequence {
  const speed = strideSpeed(sequence);
  if (speed === null) {
    throw new InputError(`No foot of "${sequence.name}" stays within 20 mm of the floor. Drop it to the floor first.`);
  }
  return setSpeed(sequence, speed);
}

/** In mm/s: a difference this small is shuffling, not a wrong speed. */
const LEAST_SPEED_ERROR = 100;

/** The speed that a loop's stride gives, if the loop's own is further from it than a share, `tolerance`. Otherwise null. */
export function betterSpeed(sequence: Sequence, tolerance: number): number | null {
  const stride = loops(sequence) ? strideSpeed(sequence) : null;
  if (stride === null) return null;
  const allowed = Math.max(tolerance * Math.abs(stride), LEAST_SPEED_ERROR);
  return Math.abs(stride - sequence.speed) > allowed ? Math.round(stride) : null;
}
