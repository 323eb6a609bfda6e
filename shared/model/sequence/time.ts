import { intervalCount, type Timing } from '../../base/timing.ts';
import { loops } from './sequence.ts';

// The runtime shares these, so they live in base.
export { frameToTime, intervalCount, playbackTime, type Timing, timeToFrame } from '../../base/timing.ts';

/** The frame count that gives a sequence of this type so many intervals. */
export function framesForIntervals(timing: Pick<Timing, 'type'>, intervals: number): number {
  return loops(timing) ? intervals : intervals + 1;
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
