import { valueAt } from '../../model/sequence/curve.ts';
import { Curve } from '../../model/sequence/track.ts';
import { trackFromKeys } from '../../model/sequence/trackEdits.ts';

/** Tracks hold integers, so times and values are counted in these parts of 1. */
const PARTS = 10_000;

/** A smooth curve through values at times, which never overshoots them. It repeats if it has a `period`. */
export function curveThrough(
  points: readonly (readonly [time: number, value: number])[],
  period = 0,
): (time: number) => number {
  const track = trackFromKeys(
    points.map(([time, value]) => ({
      frame: Math.round(time * PARTS),
      value: Math.round(value * PARTS),
      curve: Curve.smooth,
    })),
  );
  return (time) => valueAt(track, time * PARTS, period * PARTS) / PARTS;
}
