import { storedValue } from '../../base/limits.ts';
import { wrap } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { loops, periodOf, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import { Curve, columnsOf, HANDLE_FIELDS, type Track, trackFromColumns } from '../../model/sequence/track.ts';
import type { Signal } from './suddenMoves.ts';

export const frameTimes = memoize(
  (sequence: Sequence): Pick<Signal, 'times' | 'lap'> => ({
    times: new Float64Array(sequence.frameCount).map((_, frame) => frameToTime(sequence, frame)),
    lap: loops(sequence) ? sequence.duration : 0,
  }),
);

/** A track's value on every frame. */
export function signalOf(sequence: Sequence, track: Track): Signal {
  const values =
    track.keyCount === sequence.frameCount
      ? Float64Array.from(columnsOf(track).values)
      : new Float64Array(sequence.frameCount).map((_, frame) => valueAt(track, frame, periodOf(sequence)));
  return { ...frameTimes(sequence), values };
}

/**
 * Gives a track's keys new values, and adds none. Between neighbouring frames a Bézier's handles hold the shape that is
 * being taken out, so there the curve becomes smooth.
 */
export function withKeyValues(sequence: Sequence, track: Track, valueOn: (frame: number) => number): Track {
  const columns = columnsOf(track);
  const { frames, values, curves, handles } = columns;
  const changed = Array.from(frames, (frame, key) => {
    const old = values[key];
    values[key] = storedValue(valueOn(frame));
    return values[key] !== old;
  });
  for (const [key, frame] of frames.entries()) {
    const next = (key + 1) % frames.length;
    const isShort = wrap(frames[next] - frame, sequence.frameCount) === 1;
    if (curves[key] !== Curve.bezier || !isShort || !(changed[key] || changed[next])) continue;
    curves[key] = Curve.smooth;
    handles?.fill(0, key * HANDLE_FIELDS, (key + 1) * HANDLE_FIELDS);
  }
  return trackFromColumns(columns, track);
}
