import { clamp, lastAtMost, wrap } from './math/scalar.ts';
import { memoize } from './memoize.ts';

/** When a sequence's frames fall. Times are in the unit of `duration`: ms in the document, and seconds in a game. */
export interface Timing {
  readonly type: 'once' | 'cycle' | 'split';
  readonly frameCount: number;
  readonly duration: number;
  /** One for each interval, or null when frames are evenly spaced. */
  readonly frameDurations: readonly number[] | null;
}

/** K: a loop has an interval after its last frame, and a sequence that plays once does not. */
export function intervalCount(timing: Pick<Timing, 'type' | 'frameCount'>): number {
  return timing.type !== 'once' ? timing.frameCount : timing.frameCount - 1;
}

const startTimes = memoize((durations: readonly number[]): Float64Array => {
  const starts = new Float64Array(durations.length + 1);
  for (const [index, duration] of durations.entries()) starts[index + 1] = starts[index] + duration;
  return starts;
});

/** The time of a frame in 0..K, which need not be whole. */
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

/** The frame, with its fraction, at a time. Times outside 0..duration are clamped, not wrapped. */
export function timeToFrame(timing: Timing, time: number): number {
  const intervals = intervalCount(timing);
  if (intervals === 0 || time <= 0) return 0;
  if (time >= timing.duration) return intervals;
  if (!timing.frameDurations) return snapped((time * intervals) / timing.duration);
  const starts = startTimes(timing.frameDurations);
  const index = Math.min(lastAtMost(starts, time), intervals - 1);
  return snapped(index + (time - starts[index]) / timing.frameDurations[index]);
}

/** Where playback is after `elapsed`: a loop wraps, and anything else stops at its ends. */
export function playbackTime(timing: Timing, elapsed: number): number {
  return timing.type !== 'once' ? wrap(elapsed, timing.duration) : clamp(elapsed, 0, timing.duration);
}
