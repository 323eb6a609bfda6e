import { storedValue } from '../base/limits.ts';
import { range, TURN } from '../base/math/scalar.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { intervalCount } from '../model/sequence/time.ts';
import { Curve, EMPTY_TRACK, FLAT_HANDLES, type Key, type Track } from '../model/sequence/track.ts';
import { trackFromKeys } from '../model/sequence/trackEdits.ts';
import { reduceTrack } from './reduceTrack.ts';

/** Frames 0..K, and the thirds between them: four values fix each interval's cubic. */
export function fittingFrames(sequence: Sequence): number[] {
  return range(3 * intervalCount(sequence) + 1).map((index) => index / 3);
}

/** The key on a frame whose curve passes through an interval's four values. */
function keyThrough(frame: number, [start, first, second, end]: readonly number[]): Key {
  const value = storedValue(start);
  if (end === undefined) return { frame, value, curve: Curve.linear };
  const holds = Math.abs(first - start) < 0.5 && Math.abs(second - start) < 0.5;
  if (holds && Math.abs(end - start) > 3) return { frame, value, curve: Curve.step };
  const leaving = (-11 * start + 18 * first - 9 * second + 2 * end) / 6;
  const arriving = (-11 * end + 18 * second - 9 * first + 2 * start) / 6;
  const third = (end - start) / 3;
  if (Math.abs(leaving - third) < 2 && Math.abs(arriving + third) < 2) return { frame, value, curve: Curve.linear };
  const handles = [FLAT_HANDLES[0], storedValue(leaving), FLAT_HANDLES[2], storedValue(arriving)] as const;
  return { frame, value, curve: Curve.bezier, handles };
}

/** A track within a count or two of a curve, between frames too. `values` are the curve's at `fittingFrames`. */
export function fitTrack(sequence: Sequence, values: readonly number[]): Track {
  if (values.every((value) => Math.abs(value) < 1)) return EMPTY_TRACK;
  const keys = range(sequence.frameCount).map((frame) => keyThrough(frame, values.slice(3 * frame, 3 * frame + 4)));
  const period = periodOf(sequence);
  // An angle that has gone right round must not unwind across a loop's seam.
  if (period > 0 && Math.abs(values[values.length - 1] - values[0]) > TURN / 2) {
    keys[period - 1] = { ...keys[period - 1], curve: Curve.step };
  }
  // On frames and halves alone, an ease over two frames would pass for a line.
  return reduceTrack(trackFromKeys(keys), period, 1, true, 3);
}
