import { createMatrices, MATRIX_SIZE, type Matrices } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { placeBones } from '../../evaluate/kinematics/forward.ts';
import type { SourceMotion } from './sourceMotion.ts';

/** In mm: how far an export may stray from the smooth pose. */
export const ALLOWED_ERROR = 5;
/** In metres. A part is its joint and the points this far from it along each of its axes. */
export const PART_RADIUS = 0.1;

/** Off centre, where neither an error that is symmetric about the middle nor one that changes sign there is zero. */
const FIRST_PROBE = 0.35;
const CLOSER_LOOKS = 16;
const CLOSER_PROBES = 16;

/** Writes each bone's stage matrix, as a player of the exported file has it at a time in ms. */
export type Player = (time: number, out: Matrices) => void;

/** A stretch of time, in ms. */
export type TimeRange = readonly [start: number, end: number];

function furthestApart(wanted: Matrices, played: Matrices, radius: number): number {
  let worst = 0;
  for (let at = 0; at < wanted.length; at += MATRIX_SIZE) {
    const x = played[at + 12] - wanted[at + 12];
    const y = played[at + 13] - wanted[at + 13];
    const z = played[at + 14] - wanted[at + 14];
    for (let axis = at; axis < at + 12; axis += 4) {
      const size = Math.sqrt(wanted[axis] ** 2 + wanted[axis + 1] ** 2 + wanted[axis + 2] ** 2);
      const reach = radius / Math.max(size, 1e-6);
      const u = (played[axis] - wanted[axis]) * reach;
      const v = (played[axis + 1] - wanted[axis + 1]) * reach;
      const w = (played[axis + 2] - wanted[axis + 2]) * reach;
      worst = Math.max(worst, x * x + y * y + z * z + u * u + v * v + w * w + 2 * Math.abs(x * u + y * v + z * w));
    }
  }
  return Math.sqrt(worst);
}

/** For a time in ms, how far the part that strays most is from its smooth pose, in mm. */
export function errorMeter(motion: SourceMotion, play: Player): (time: number) => number {
  const { rig } = motion.skeleton;
  const [wanted, played] = [createMatrices(rig.bones.length), createMatrices(rig.bones.length)];
  return (time) => {
    placeBones(rig, (bone) => motion.local(bone, time), wanted);
    play(time, played);
    return 1000 * furthestApart(wanted, played, PART_RADIUS);
  };
}

/** Probes every span once, then the worst of them finely. It stops at the first error past `giveUpAbove`. */
export function worstError(
  errorAt: (time: number) => number,
  spans: readonly TimeRange[],
  giveUpAbove = Infinity,
): number {
  const probe = ([start, end]: TimeRange, fraction: number): number => errorAt(start + (end - start) * fraction);
  const errors: number[] = [];
  for (const span of spans) {
    const error = probe(span, FIRST_PROBE);
    if (error > giveUpAbove) return error;
    errors.push(error);
  }
  return range(spans.length)
    .sort((a, b) => errors[b] - errors[a])
    .slice(0, CLOSER_LOOKS)
    .flatMap((index) => [errors[index], ...range(CLOSER_PROBES).map((at) => probe(spans[index], at / CLOSER_PROBES))])
    .reduce((worst, error) => Math.max(worst, error), 0);
}

export function evenRanges(duration: number, count: number): TimeRange[] {
  return range(count).map((index) => [(index * duration) / count, ((index + 1) * duration) / count]);
}
