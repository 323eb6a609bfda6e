import { range } from '../base/math/scalar.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { frameToTime, intervalCount, intervalDurations, timingOfIntervals } from '../model/sequence/time.ts';
import { isLinked } from './link.ts';
import { checkTiming } from './retime.ts';

/**
 * Gives the interval after a frame a length in whole ms; later frames move. In a linked cycle its partner half a cycle
 * away gets the same. The other frames' times are rounded to whole ms, so that the duration stays whole.
 */
export function setFrameDuration(sequence: Sequence, frame: number, milliseconds: number): Sequence {
  const intervals = intervalCount(sequence);
  const wanted = Math.max(Math.round(milliseconds), 1);
  if (frame >= intervals || wanted === intervalDurations(sequence)[frame]) return sequence;
  const repeat = isLinked(sequence) ? intervals / 2 : intervals;
  const start = (index: number): number => Math.round(frameToTime(sequence, index));
  const durations = range(intervals)
    .map((index) => index % repeat)
    .map((index) => (index === frame % repeat ? wanted : Math.max(start(index + 1) - start(index), 1)));
  const retimed = { ...sequence, ...timingOfIntervals(durations) };
  checkTiming(retimed);
  return retimed;
}

/** Spaces the frames evenly over the same duration. Keys stay on their frames. */
export function evenFrameDurations(sequence: Sequence): Sequence {
  return sequence.frameDurations ? { ...sequence, frameDurations: null } : sequence;
}
