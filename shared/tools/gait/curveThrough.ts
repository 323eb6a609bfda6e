import { clamp, lastAtMost, wrap } from '../../base/math/scalar.ts';
import { cubic, smoothSlope } from '../../model/sequence/curve.ts';

/**
 * A smooth curve through values at rising times, as through smooth keys: it never overshoots them. With a `period`, it
 * repeats, and its times are in 0..period.
 */
export function curveThrough(
  points: readonly (readonly [time: number, value: number])[],
  period = 0,
): (time: number) => number {
  const laps = period > 0 ? [-period, 0, period, 2 * period] : [0];
  const knots = laps
    .flatMap((lap) => points.map(([time, value]) => ({ frame: time + lap, value })))
    .filter(({ frame }, index, all) => index === 0 || frame > all[index - 1].frame);
  const times = knots.map(({ frame }) => frame);
  const slopes = knots.map((knot, index) => smoothSlope(knots[index - 1], knot, knots[index + 1]));
  return (time) => {
    const at = period > 0 ? wrap(time, period) : clamp(time, times[0], times[times.length - 1]);
    const index = lastAtMost(times, at);
    if (index === knots.length - 1) return knots[index].value;
    const [from, to, span] = [knots[index].value, knots[index + 1].value, times[index + 1] - times[index]];
    const along = (at - times[index]) / span;
    return cubic(from, from + (slopes[index] * span) / 3, to - (slopes[index + 1] * span) / 3, to, along);
  };
}
