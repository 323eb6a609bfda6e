import { setSpeed } from '../edit/properties.ts';
import { InputError } from '../errors.ts';
import { loops, type Sequence } from '../sequence/sequence.ts';
import { stanceSpans } from './contacts.ts';
import { requireLegs } from './legs.ts';
import { solePaths } from './solePaths.ts';

/**
 * The median speed at which feet that are down move backward, in mm/s, or null if no foot comes near the floor. The
 * median ignores the scuffs at either end of a stance, which pull a mean down.
 */
export function strideSpeed(sequence: Sequence): number | null {
  const legs = requireLegs(sequence.rig);
  const speeds: { speed: number; time: number }[] = [];
  for (const [index, path] of solePaths(sequence).entries()) {
    for (const [first, last] of stanceSpans(path, sequence.rig.limbs.indexOf(legs[index]))) {
      for (let sample = first; sample < last; sample++) {
        const time = path.time(sample + 1) - path.time(sample);
        speeds.push({ speed: (-1e6 * path.skid(sample, 0)[2]) / time, time });
      }
    }
  }
  let remaining = speeds.reduce((sum, { time }) => sum + time, 0) / 2;
  for (const { speed, time } of speeds.sort((a, b) => a.speed - b.speed)) {
    remaining -= time;
    if (remaining <= 0) return speed;
  }
  return null;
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
