import { range } from '../../base/math/scalar.ts';
import { type Timing, timingOfIntervals } from '../../model/sequence/time.ts';

/** Frames a second, the likeliest first. */
const COMMON_RATES = [24, 30, 25, 60, 50, 48, 24000 / 1001, 30000 / 1001, 120, 100];
/** In ms. Evenly spaced keys that are closer than this are the frames themselves. */
const LONGEST_FRAME = 126;

/** In ms: how long a clip of one key lasts as a sequence. */
export const STILL_DURATION = 1000;

/** In ms: files round their times, and 32-bit floats lose more as times grow. */
export function timeSlack(time: number): number {
  return 0.1 + time * 2e-7;
}

/** Times in ms, ascending, of which no two are within 1 ms: the shortest that a frame can be. */
function distinct(times: readonly number[]): number[] {
  const kept: number[] = [];
  for (const time of Float64Array.from(times).sort()) {
    if (kept.length === 0 || time - kept[kept.length - 1] > 0.999) kept.push(time);
  }
  return kept;
}

/**
 * Frames on which every key lies, for a sequence that plays once. Keys off the detected rate's grid give frames their own
 * durations. Undefined if there would be more frames than `most`.
 * @param keyTimes In ms, the least being 0.
 * @param parts Splits every frame into so many.
 */
export function frameGrid(keyTimes: readonly number[], parts: number, most: number): Timing | undefined {
  const times = distinct(keyTimes);
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  const end = times.at(-1) ?? 0;
  if (gaps.length === 0) return { type: 'once', frameCount: 1, duration: STILL_DURATION, frameDurations: null };
  const isMultiple = (time: number, step: number): boolean =>
    Math.abs(time - Math.round(time / step) * step) <= timeSlack(end);
  const liesOn = (step: number): boolean => times.every((time) => isMultiple(time, step));

  const ownStep = end / gaps.length;
  const isEven = times.every((time, index) => Math.abs(time - index * ownStep) <= timeSlack(end));
  const steps = COMMON_RATES.map((rate) => 1000 / rate);
  const hits = steps.map((each) => gaps.filter((gap) => isMultiple(gap, each)).length);
  const isUsualGap = (each: number): boolean =>
    gaps.filter((gap) => Math.abs(gap - each) <= timeSlack(end)).length > gaps.length / 2;
  const step =
    isEven && ownStep < LONGEST_FRAME
      ? ([1000 / Math.round(1000 / ownStep)].find(liesOn) ?? ownStep)
      : (steps.find(isUsualGap) ??
        steps.find(liesOn) ??
        (isEven ? ownStep / Math.round(ownStep / steps[1]) : steps[hits.indexOf(Math.max(...hits))]));

  const wholeSteps = gaps.map((gap) => Math.max(Math.round(gap / step), 1));
  const counts = gaps.map((gap, index) => Math.min(wholeSteps[index] * parts, Math.max(Math.floor(gap), 1)));
  const intervals = counts.reduce((sum, count) => sum + count, 0);
  if (intervals + 1 > most) return undefined;
  const isOnGrid = liesOn(step);
  const durations = gaps.flatMap((gap, index) => {
    const length = isOnGrid ? wholeSteps[index] * step : gap;
    return range(counts[index]).map(() => Math.max(length / counts[index], 1));
  });
  return { type: 'once', frameCount: intervals + 1, ...timingOfIntervals(durations) };
}
