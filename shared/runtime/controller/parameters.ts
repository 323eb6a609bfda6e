import type { Conditional, GraphParameter } from './steering.ts';

/** A critically damped spring goes nine tenths of its way in this many times the inverse of its rate. */
const NINE_TENTHS = 3.89;

/** A driver's parameters. Conditions read what was asked for, and blend spaces a value that follows it smoothly. */
export class Parameters {
  readonly asked: Float64Array;
  readonly smooth: Float64Array;
  /** The mean of `smooth` over the last step. */
  readonly mean: Float64Array;
  readonly #speeds: Float64Array;
  readonly #list: readonly GraphParameter[];

  constructor(list: readonly GraphParameter[]) {
    this.#list = list;
    [this.asked, this.smooth, this.mean, this.#speeds] = [0, 1, 2, 3].map(() => new Float64Array(list.length));
  }

  /** Takes the values of those with the same names. */
  copyFrom(other: Parameters): void {
    for (const [index, { name }] of this.#list.entries()) {
      const from = other.#list.findIndex((each) => each.name === name);
      if (from < 0) continue;
      this.asked[index] = other.asked[from];
      this.smooth[index] = other.smooth[from];
      this.#speeds[index] = other.#speeds[from];
    }
  }

  /** The spring is solved exactly, so the steps' lengths do not matter. */
  advance(clock: { readonly step: number }): void {
    const seconds = Math.abs(clock.step);
    for (let index = 0; index < this.#list.length; index++) {
      const gap = this.smooth[index] - this.asked[index];
      const speed = this.#speeds[index];
      const { smoothing } = this.#list[index];
      if (smoothing === 0 || Math.abs(gap) + Math.abs(speed) < 1e-7) {
        this.smooth[index] = this.asked[index];
        this.mean[index] = this.asked[index];
        this.#speeds[index] = 0;
        continue;
      }
      const rate = NINE_TENTHS / smoothing;
      const fade = Math.exp(-rate * seconds);
      const drift = speed + rate * gap;
      const newGap = (gap + drift * seconds) * fade;
      const newSpeed = (speed - rate * drift * seconds) * fade;
      const area = (speed - newSpeed + 2 * rate * (gap - newGap)) / (rate * rate);
      this.mean[index] = this.asked[index] + (seconds > 1e-6 ? area / seconds : gap);
      this.smooth[index] = this.asked[index] + newGap;
      this.#speeds[index] = newSpeed;
    }
  }

  meet({ source: { conditions }, parameters }: Conditional): boolean {
    for (let index = 0; index < conditions.length; index++) {
      const { test, value } = conditions[index];
      const asked = this.asked[parameters[index]];
      const seen = test === 'above' || test === 'below' ? asked : Math.abs(asked);
      if (seen > value !== (test === 'above' || test === 'beyond')) return false;
    }
    return true;
  }

  clearTriggers(): void {
    for (let index = 0; index < this.#list.length; index++) if (this.#list[index].trigger) this.asked[index] = 0;
  }
}
