import { range, wrap } from '../../base/math/scalar.ts';
import { cross, dot, type Vec3 } from '../../base/math/vector.ts';
import { type Signal, suddenMoves, timeOfSample } from './suddenMoves.ts';

type Times = Pick<Signal, 'times' | 'lap'>;

/** What one sample becomes: these weights of the samples from `first` on. */
export interface Kernel {
  readonly first: number;
  readonly weights: readonly number[];
}

/** The width of the bell, for each ms of the period that is removed. A wobble of that period keeps a tenth of its size. */
const WIDTH_PER_PERIOD = 0.44;
/** A spike on slow frames must be this many times the least size. */
const STRAY_RATIO = 10;
/** In widths. */
const REACH = 3.5;

/**
 * The weights that fit a parabola to the samples around one, the nearer counting more. An average would cut every peak
 * and shorten every stride; a parabola follows them.
 */
export function kernelAt(signal: Times, sample: number, period: number): Kernel {
  const width = WIDTH_PER_PERIOD * period;
  const offset = (at: number): number => (timeOfSample(signal, at) - timeOfSample(signal, sample)) / width;
  const isNear = (at: number): boolean =>
    (signal.lap > 0 || (at >= 0 && at < signal.times.length)) && Math.abs(offset(at)) <= REACH;
  let [first, last] = [sample, sample];
  while (isNear(first - 1)) first--;
  while (isNear(last + 1)) last++;
  // A parabola passes through any three.
  if (last - first < 3) return { first: sample, weights: [1] };
  const offsets = range(last - first + 1).map((step) => offset(first + step));
  const bell = offsets.map((x) => Math.exp((-x * x) / 2));
  const [m0, m1, m2, m3, m4] = range(5).map((power) => offsets.reduce((sum, x, at) => sum + bell[at] * x ** power, 0));
  const row: Vec3 = cross([m1, m2, m3], [m2, m3, m4]);
  const determinant = dot(row, [m0, m1, m2]);
  return { first, weights: offsets.map((x, at) => (bell[at] * dot(row, [1, x, x * x])) / determinant) };
}

/** `rise` is what a loop's values gain with each lap, as those of a joint that spins do. */
export function filtered(values: ArrayLike<number>, { first, weights }: Kernel, rise: number): number {
  const count = values.length;
  let sum = 0;
  for (let step = 0; step < weights.length; step++) {
    const at = first + step;
    sum +=
      weights[step] * (at >= 0 && at < count ? values[at] : values[wrap(at, count)] + rise * Math.floor(at / count));
  }
  return sum;
}

/** The value at a sample on the curve through the ends of a gap and a sample beyond each, which leaves out all inside it. */
export function bridged(signal: Signal, first: number, last: number, sample: number): number {
  const { values, lap } = signal;
  const reach = Math.ceil((last - first) / 2);
  const known = [first - reach, first, last, last + reach].filter((at) => lap > 0 || (at >= 0 && at < values.length));
  const time = (at: number): number => timeOfSample(signal, at);
  const share = (own: number): number =>
    known.reduce((all, at) => (at === own ? all : (all * (time(sample) - time(at))) / (time(own) - time(at))), 1);
  return known.reduce((sum, at) => sum + share(at) * values[wrap(at, values.length)], 0);
}

/** The values with each spike of at least this size bridged over. */
export function withoutSpikes(signal: Signal, size: number): Float64Array {
  const values = Float64Array.from(signal.values);
  for (const { first, last } of suddenMoves(
    signal,
    { spike: size, jump: Infinity, seam: Infinity, stray: STRAY_RATIO * size },
    [1, 2],
  )) {
    for (let at = first + 1; at < last; at++)
      values[at % values.length] = bridged({ ...signal, values }, first, last, at);
  }
  return values;
}
