import type { Axis } from '../../base/math/vector.ts';
import type { Sampler } from './channel.ts';
import type { MotionReference } from './format.ts';
import type { Grid } from './grid.ts';
import { chainMotion, composeMotion, createMotion, type Motion } from './motion.ts';

/** What the builder took out of a bone. Axes are those of the bone's parent. */
export interface RootMotionInfo {
  readonly bone: number;
  readonly axes: readonly Axis[];
  /** No turn, the turn about one axis, or all of it. */
  readonly turn: 'none' | Axis | 'all';
  readonly translationReference: MotionReference;
  readonly rotationReference: MotionReference;
  readonly removeDrift: boolean;
}

/** Held exactly even in a compressed clip, so that travel does not drift from lap to lap. */
export interface MotionEnds {
  readonly first: Motion;
  readonly last: Motion;
  /** The move from `first` to `last`. */
  readonly period: Motion;
}

const MAX_LAPS = 2 ** 32;
const STILL = createMotion();
const from = createMotion();
const to = createMotion();
const laps = createMotion();
/** The times at the ends of a step. They are handed over in an array, since passing a computed number allocates. */
const ends = new Float32Array(2);

/** A clip's root motion. */
export class RootMotionTrack {
  readonly info: RootMotionInfo;
  private readonly grid: Grid;
  private readonly sampler: Sampler;
  private readonly exact: MotionEnds;

  constructor(info: RootMotionInfo, grid: Grid, sampler: Sampler, exact: MotionEnds) {
    this.info = info;
    this.grid = grid;
    this.sampler = sampler;
    this.exact = exact;
    sampler.layOver(Float32Array.from(createMotion()));
  }

  private sampleEnd(end: 0 | 1, out: Motion): void {
    if (!(ends[end] > 0)) out.set(this.exact.first);
    else if (ends[end] >= this.grid.duration) out.set(this.exact.last);
    else {
      this.grid.locateAt(ends, end);
      out.set(this.sampler.play(this.grid, null).values);
    }
  }

  /** Puts the motion at a clamped time back into the transform that starts at `at`. */
  restore(time: number, locals: Float32Array, at: number): void {
    ends[0] = time;
    this.sampleEnd(0, from);
    chainMotion(from, 1, locals, locals, at);
  }

  /** The move from `time` over a signed step. */
  move(time: number, step: number, loop: boolean, out: Motion): Motion {
    const { duration } = this.grid;
    const wraps = loop && duration > 0;
    const fromLap = wraps ? Math.floor(time / duration) : 0;
    const toLap = wraps ? Math.floor((time + step) / duration) : 0;
    ends[0] = time - fromLap * duration;
    ends[1] = time + step - toLap * duration;
    this.sampleEnd(0, from);
    this.sampleEnd(1, to);
    if (fromLap === toLap) {
      chainMotion(from, -1, to, out);
      return out;
    }

    const { first, last, period } = this.exact;
    const forward = toLap > fromLap;
    chainMotion(from, -1, forward ? last : first, out);
    chainMotion(period, forward ? 1 : -1, STILL, laps);
    for (let left = Math.min(Math.abs(toLap - fromLap), MAX_LAPS) - 1; left > 0; left = Math.floor(left / 2)) {
      if (left % 2 === 1) composeMotion(out, laps, out);
      composeMotion(laps, laps, laps);
    }
    chainMotion(forward ? first : last, -1, to, to);
    return composeMotion(out, to, out);
  }
}
