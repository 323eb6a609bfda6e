import { range } from '../../base/math/scalar.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { loops } from '../../model/sequence/sequence.ts';
import { HIGHEST_HOVER } from './contacts.ts';
import { sizeOf } from './legs.ts';
import { runsOf, type Span } from './runs.ts';
import type { SolePath } from './solePaths.ts';

/** In m/s². */
export const GRAVITY = 9.81;

/** A figure hovers if it stays up this many times as long as a leap to the same height would. */
const MIN_HANG = 2;

/** In ms. A shorter spell is too brief to see. */
const MIN_HOVER_TIME = 120;

/** Of the lowest sole, in metres. */
export function lowestHeight(paths: readonly SolePath[], sample: number): number {
  return Math.min(...paths.map((path) => path.height(sample)));
}

/** Whether a spell in the air of so many ms, which rises to `peak` metres, is too low and too long to be a leap. */
export function isHover(rig: Rig, peak: number, time: number): boolean {
  const flight = 2000 * Math.sqrt((2 * peak) / GRAVITY);
  return peak < HIGHEST_HOVER * sizeOf(rig) && time > Math.max(MIN_HANG * flight, MIN_HOVER_TIME);
}

/** The runs of samples in which every foot is above a height, in metres, but too low and for too long to be in flight. */
export function hoverSpans(paths: readonly SolePath[], height: number): Span[] {
  const [path] = paths;
  const { sequence, steps } = path;
  const airborne = runsOf(
    loops(sequence) ? steps : steps + 1,
    (sample) => lowestHeight(paths, sample) > height,
    loops(sequence),
  );
  return airborne.filter(([first, last]) => {
    const peak = range(last - first + 1).reduce((most, step) => Math.max(most, lowestHeight(paths, first + step)), 0);
    return isHover(sequence.rig, peak, path.time(last) - path.time(first));
  });
}
