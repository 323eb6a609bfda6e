import { InputError } from '../../base/errors.ts';
import { ORIGIN, placedPoint, type Velocity } from '../../base/math/placement.ts';
import { range } from '../../base/math/scalar.ts';
import { withoutFootholds } from '../../edit/holds.ts';
import { setVelocity } from '../../edit/path.ts';
import { keyedPlacement, steadyVelocity } from '../../evaluate/path.ts';
import type { SteadyTravel } from '../../model/sequence/path.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { HIGHEST_HOVER, stanceSpans } from './contacts.ts';
import { requireLegs, sizeOf } from './legs.ts';
import { runsOf, type Span } from './runs.ts';
import { type SolePath, solePaths } from './solePaths.ts';
import { type Stroke, strideVelocity } from './strideFit.ts';

/** In m/s: a foot slower than this is not striding. */
const MIN_STRIDING = 0.2;

/** Feet drag through their swing if those on the floor go forward and backward for at least these shares of the time. */
const DRAGGING = { forward: 0.28, backward: 0.15 };

/** In m/s: a difference this small is shuffling, not a wrong speed. */
const MIN_SPEED_ERROR = 0.1;

/** In metres, for a person: about how far a foot is from the point that the figure turns about. */
const TURNING_RADIUS = 0.25;

function strokesIn(path: SolePath, spans: readonly Span[]): Stroke[] {
  return spans.flatMap(([first, last]) =>
    range(last - first).map((step) => {
      const sample = first + step;
      const seconds = (path.time(sample + 1) - path.time(sample)) / 1000;
      const [from, to] = path
        .stroke(sample)
        .map((point, next) =>
          placedPoint(keyedPlacement(path.sequence, (sample + next) / path.samplesPerFrame), point),
        );
      const [x, z] = [(from[0] + to[0]) / 2, (from[2] + to[2]) / 2];
      return { x, z, xRate: (to[0] - from[0]) / seconds, zRate: (to[2] - from[2]) / seconds, seconds };
    }),
  );
}

function totalTime(strokes: readonly Stroke[]): number {
  return strokes.reduce((sum, { seconds }) => sum + seconds, 0);
}

/** The steady velocity that the stride gives, or null if no foot comes near the floor. */
function fittedVelocity(sequence: Sequence): Velocity | null {
  const { rig } = sequence;
  const legs = requireLegs(rig);
  // Held feet keep pace with any speed, so it is the keys that are asked.
  const paths = solePaths(withoutFootholds(sequence));
  const down = paths.flatMap((path, index) => strokesIn(path, stanceSpans(path, rig.limbs.indexOf(legs[index]))));
  if (down.length === 0) return null;
  const fitted = strideVelocity(down, loops(sequence));
  const share = (direction: number): number =>
    totalTime(down.filter(({ zRate }) => direction * zRate > MIN_STRIDING)) / totalTime(down);
  const drags = share(1) > DRAGGING.forward && share(-1) > DRAGGING.backward;
  if (!drags || !loops(sequence) || sequence.contacts || fitted.heading !== 0) return fitted;

  // The floor does not show which foot carries the figure, so it is taken to be whichever is low and going backward,
  // or forward in a sequence whose speed says that it backs.
  const low = paths.flatMap((path) =>
    strokesIn(
      path,
      runsOf(path.steps + 1, (sample) => path.height(sample) < HIGHEST_HOVER * sizeOf(rig)),
    ),
  );
  // Such a foot eases in and out of its stroke, and it is the whole stroke's length that has to fit.
  const direction = sequence.speed < 0 ? -1 : 1;
  const backward = low.filter(({ zRate }) => direction * zRate < 0);
  return { ...ORIGIN, z: backward.reduce((sum, { zRate, seconds }) => sum - zRate * seconds, 0) / totalTime(backward) };
}

/**
 * Sets the speed, the sideways travel and the turn rate from the stride. No key changes.
 * @throws InputError if the rig has no legs, or no foot comes near the floor.
 */
export function fitSpeed(sequence: Sequence): Sequence {
  const velocity = fittedVelocity(sequence);
  if (velocity === null) {
    throw new InputError(`No foot of "${sequence.name}" stays within 20 mm of the floor. Drop it to the floor first.`);
  }
  return setVelocity(sequence, velocity);
}

/** The travel that a loop's stride gives, if the loop's own is further from it than a share, `tolerance`. Otherwise null. */
export function betterTravel(sequence: Sequence, tolerance: number): SteadyTravel | null {
  const stride = loops(sequence) ? fittedVelocity(sequence) : null;
  if (stride === null) return null;
  const own = steadyVelocity(sequence);
  const radius = TURNING_RADIUS * sizeOf(sequence.rig);
  const error = Math.hypot(stride.x - own.x, stride.z - own.z, (stride.heading - own.heading) * radius);
  const allowed = Math.max(tolerance * Math.hypot(stride.x, stride.z), MIN_SPEED_ERROR);
  return error > allowed ? setVelocity(sequence, stride) : null;
}
