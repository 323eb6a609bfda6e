import type { DriverSample } from './span.ts';

/** The most that fade out at once. Each may be a blend space of three clips. */
export const MAX_FADING = 4;
export const MAX_SAMPLES = 3 * (MAX_FADING + 1);
/** A share of the pose that is less than this is left out. */
const MIN_WEIGHT = 1e-6;

/** What a driver's pose is made of at one instant. It is filled again in place on every step. */
export class Mix {
  count = 0;
  /** Indices into the graph's sequences, and times in seconds. */
  readonly sequences = new Int32Array(MAX_SAMPLES);
  readonly times = new Float64Array(MAX_SAMPLES);
  /** They add up to 1. */
  readonly weights = new Float64Array(MAX_SAMPLES);
  /** The same for the feet's heights: a slow walk is partly an idle, but lifts its feet all the way. */
  readonly liftWeights = new Float64Array(MAX_SAMPLES);
  /** How a foot is moved for each metre that it is left of and ahead of its place at rest: xx, xz, zx, zz. Then a widening. */
  readonly warp = new Float64Array(5);
  /** Whether the figure moves in a way that no one sequence has its feet planted for. */
  isSteered = false;

  static of(samples: readonly DriverSample[]): Mix {
    const mix = new Mix();
    for (const { sequence, time, weight } of samples) {
      mix.sequences[mix.count] = sequence;
      mix.times[mix.count] = time;
      mix.weights[mix.count] = weight;
      mix.liftWeights[mix.count++] = weight;
    }
    return mix;
  }

  get samples(): DriverSample[] {
    return Array.from({ length: this.count }, (_, at) => ({
      sequence: this.sequences[at],
      time: this.times[at],
      weight: this.weights[at],
    }));
  }

  /** Whether it is one sequence as that was made. */
  get isPlain(): boolean {
    return this.count === 1 && !this.isSteered;
  }

  clear(): void {
    this.count = 0;
    this.isSteered = false;
    for (let at = 0; at < 5; at++) this.warp[at] = 0;
  }

  /** Keeps the sample that has been written at `count`, if it has any weight. */
  keep(): void {
    if (this.weights[this.count] >= MIN_WEIGHT) this.count++;
  }
}
