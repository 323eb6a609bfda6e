import { clamp } from '../base/math/scalar.ts';
import { FRAME_RATE_RANGE, type Project } from '../model/project/project.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { framesForIntervals, intervalCount } from '../model/sequence/time.ts';
import { stretch } from './properties.ts';
import { resample } from './resample.ts';

/** How many frames at the rate come nearest to a sequence's duration. A split cycle has an even number. */
function intervalsAtRate({ type, duration }: Pick<Sequence, 'type' | 'duration'>, frameRate: number): number {
  const multiple = type === 'split' ? 2 : 1;
  return multiple * Math.max(Math.round((duration * frameRate) / 1000 / multiple), 1);
}

/** The frame count that `resampleAtRate` gives. */
export function frameCountAtRate(
  timing: Pick<Sequence, 'type' | 'frameCount' | 'duration'>,
  frameRate: number,
): number {
  return intervalCount(timing) === 0 ? 1 : framesForIntervals(timing, intervalsAtRate(timing, frameRate));
}

/** Changes no sequence. */
export function setFrameRate(project: Project, wanted: number): Project {
  const frameRate = clamp(Math.round(wanted), FRAME_RATE_RANGE.min, FRAME_RATE_RANGE.max);
  return frameRate === project.frameRate ? project : { ...project, frameRate };
}

/** Stretches a sequence to last whole frames at a rate. Its keys and its stride stay. A single pose stays as it is. */
export function fitDuration(sequence: Sequence, frameRate: number): Sequence {
  if (intervalCount(sequence) === 0) return sequence;
  const duration = (1000 * intervalsAtRate(sequence, frameRate)) / frameRate;
  return stretch(sequence, Math.max(duration, intervalCount(sequence)));
}

/** Gives a sequence one frame for each at a rate, stretching it by up to half a frame so that the last is whole. */
export function resampleAtRate(sequence: Sequence, frameRate: number): Sequence {
  if (intervalCount(sequence) === 0) return sequence;
  const intervals = intervalsAtRate(sequence, frameRate);
  const [frameCount, duration] = [framesForIntervals(sequence, intervals), (1000 * intervals) / frameRate];
  // Each step must leave 1 ms an interval.
  return duration > sequence.duration
    ? resample(stretch(sequence, duration), frameCount)
    : stretch(resample(sequence, frameCount), duration);
}
