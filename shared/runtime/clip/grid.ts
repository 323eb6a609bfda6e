const { fround } = Math;

/** The sample count of a clip with this f32 duration and rate. It may be past the limit. */
export function sampleCountFor(duration: number, rate: number): number {
  if (duration === 0) return 1;
  const product = fround(duration * rate);
  const nearest = Math.round(product);
  const intervals = Math.abs(product - nearest) <= nearest * 2 ** -22 ? nearest : Math.ceil(product);
  return Math.max(intervals, 1) + 1;
}

/** A clip's sample times, and a place among them. The place is kept in fields, since returning it would allocate. */
export class Grid {
  // Fields that start as numbers are kept unboxed.
  readonly duration: number = 0;
  readonly rate: number = 1;
  readonly count: number = 1;
  /** The sample that starts the located interval. */
  index = 0;
  /** How far along that interval, 0..1. */
  factor = 0;
  private wanted = 0;

  constructor(duration: number, rate: number) {
    this.duration = duration;
    this.rate = rate;
    this.count = sampleCountFor(duration, rate);
  }

  /** In seconds. The last interval can be short. */
  timeOf(sample: number): number {
    return sample === this.count - 1 ? this.duration : sample / this.rate;
  }

  /** Clamps a time, counting NaN as 0, and finds its interval. */
  locate(seconds: number): void {
    // This is small enough to be inlined, so a time that the caller computed need not be boxed.
    this.wanted = seconds;
    if (this.count > 1) this.findInterval();
  }

  /** As `locate`, for a time in an array, which needs no boxing even where this is not inlined. */
  locateAt(times: Float32Array, at: number): void {
    this.wanted = times[at];
    if (this.count > 1) this.findInterval();
  }

  /** Every step rounds to f32, as the format defines. */
  private findInterval(): void {
    const time = this.wanted > 0 ? Math.min(fround(this.wanted), this.duration) : 0;
    const index = Math.min(Math.floor(fround(time * this.rate)), this.count - 2) | 0;
    const start = fround(index / this.rate);
    const factor = fround(fround(time - start) / fround(fround(this.timeOf(index + 1)) - start));
    this.index = index;
    this.factor = factor > 0 ? Math.min(factor, 1) : 0;
  }
}
