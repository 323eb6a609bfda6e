import { clamp, lerp, range } from '../../base/math/scalar.ts';

/** In s. The first reaches over a whole stride, which is the period of the hips' sway. */
const BLUR_RADII = [0.55, 0.4, 0.25, 0.12, 0.06];

/** A moving mean. Past each end the values go on as their own point reflection, which keeps the ends and any trend. */
function blurred(values: readonly number[], radius: number): number[] {
  const last = values.length - 1;
  const at = (index: number): number => {
    if (index < 0) return 2 * values[0] - values[-index];
    return index > last ? 2 * values[last] - values[2 * last - index] : values[index];
  };
  const width = 2 * radius + 1;
  let sum = range(width).reduce((total, index) => total + at(index - radius), 0);
  return values.map((_, index) => {
    const mean = sum / width;
    if (index < last) sum += at(index + radius + 1) - at(index - radius);
    return mean;
  });
}

/**
 * The straightest run of values, with the same ends, that stays within `slack` of each. So sway is ironed out, while a
 * lunge stays sudden and what stands still stays exactly so. `rate` is in values a second.
 */
export function steadied(values: readonly number[], slack: readonly number[], rate: number): number[] {
  const last = values.length - 1;
  const chord = values.map((_, index) => lerp(values[0], values[last], index / (last || 1)));
  if (chord.every((value, index) => Math.abs(value - values[index]) <= slack[index])) return chord;
  const held = (value: number, index: number): number =>
    clamp(value, values[index] - slack[index], values[index] + slack[index]);
  return BLUR_RADII.reduce(
    (run, seconds) => blurred(run, Math.min(Math.round(seconds * rate), last)).map(held),
    [...values],
  );
}
