import { clamp, lastAtMost, wrap } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { loops, type Sequence } from './sequence.ts';

export type Timing = Pick<Sequence, 'type' | 'frameCount' | 'duration' | 'frameDurations'>;

/** K: a loop has an interval after its last frame, and a sequence that plays once does not. */
export function intervalCount(timing: Pick<Timing, 'type' | 'frameCount'>): number {
  return loops(timing) ? timing.frameCount : timing.frameCount - 1;
}

/** The frame count that gives a sequence of this type so many intervals. */
export function framesForIntervals(timing: Pick<Timing, 'type'>, intervals: number): number {
  return loops(timing) ? intervals : intervals + 1;
}

const startTimes = memoize((durations: readonly number[]): Float64Array => {
  const starts = new Float64Array(durations.length + 1);
  for (const [index, duration] of durations.entries()) starts[index + 1] = starts[index] + duration;
  return starts;
});

/** The time in ms of a frame in 0..K, which need not be whole. */
export function frameToTime(timing: Timing, frame: number): number {
  const intervals = intervalCount(timing);
  if (intervals === 0) return 0;
  if (frame === intervals) return timing.duration;
  if (!timing.frameDurations) return (frame * timing.duration) / intervals;
  const index = clamp(Math.floor(frame), 0, intervals - 1);
  return startTimes(timing.frameDurations)[index] + (frame - index) * timing.frameDurations[index];
}

/** A frame's own time can come back a rounding error short, which would put a step key a frame late. */
function snapped(frame: number): number {
  return Math.abs(frame - Math.round(frame)) < 1e-9 ? Math.round(frame) : frame;
}

/** The frame, with its fraction, at a time in ms. Times outside 0..duration are clamped, not wrapped. */
export function timeToFrame(timing: Timing, time: number): number {
  const intervals = intervalCount(timing);
  if (intervals === 0 || time <= 0) return 0;
  if (time >= timing.duration) return intervals;
  if (!timing.frameDurations) return snapped((time * intervals) / timing.duration);
  const starts = startTimes(timing.frameDurations);
  const index = Math.min(lastAtMost(starts, time), intervals - 1);
  return snapped(index + (time - starts[index]) / timing.frameDurations[index]);
}

/** Where playback is after `elapsed` ms: a loop wraps, and anything else stops at its ends. */
export function playbackTime(timing: Timing, elapsed: number): number {
  return loops(timing) ? wrap(elapsed, timing.duration) : clamp(elapsed, 0, timing.duration);
}

/** The length in ms of each interval. */
export function intervalDurations(timing: Timing): readonly number[] {
  const intervals = intervalCount(timing);
  return timing.frameDurations ?? new Array<number>(intervals).fill(timing.duration / intervals);
}

/** The `duration` and `frameDurations` of intervals with these lengths. */
export function timingOfIntervals(durations: readonly number[]): Pick<Timing, 'duration' | 'frameDurations'> {
  const total = durations.reduce((sum, duration) => sum + duration, 0);
  const even = durations.every((duration) => Math.abs(duration - durations[0]) < 1e-9);
  return {
    duration: Math.abs(total - Math.round(total)) < 1e-6 ? Math.round(total) : total,
    frameDurations: even ? null : durations,
  };
}

/**
 * The interval count in `least..most` that MANEDIT plays best. Its weights inflate every value unless the count divides
 * the duration, so this is the first count that does, or failing that the one that comes nearest.
 */
export function steadyIntervalCount(duration: number, least: number, most: number, multipleOf = 1): number {
  const whole = Math.round(duration);
  const inflation = (count: number): number => (whole % count === 0 ? 0 : 1 / Math.floor(whole / count));
  let best = Math.ceil(least / multipleOf) * multipleOf;
  for (let count = best; count <= Math.min(most, whole); count += multipleOf) {
    if (inflation(count) < inflation(best)) best = count;
  }
  return best;
}
