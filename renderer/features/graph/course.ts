import { clamp } from '@manikin/shared/base/math/scalar';

// A mound ahead of the start: a ramp up, a level top, and steps down on the other three sides. Metres, for a person.

export const COURSE = {
  steps: 5,
  rise: 0.15,
  tread: 0.42,
  rampStart: 2.5,
  rampEnd: 6,
  topEnd: 8,
  halfWidth: 1.1,
} as const;

/** The ground's height on a course for a figure of some size. */
export function courseHeight(size: number, x: number, z: number): number {
  const { steps, rise, tread, rampStart, rampEnd, topEnd, halfWidth } = COURSE;
  const outside = Math.max(Math.abs(x / size) - halfWidth, z / size - topEnd, 0);
  const stair = rise * Math.max(steps - Math.ceil(outside / tread), 0);
  return size * Math.min(stair, steps * rise * clamp((z / size - rampStart) / (rampEnd - rampStart), 0, 1));
}
