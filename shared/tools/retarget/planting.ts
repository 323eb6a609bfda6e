import { ORIGIN, placedPoint } from '../../base/math/placement.ts';
import { range, smoothStep, wrap } from '../../base/math/scalar.ts';
import { add, distance, length, scale, subtract, type Vec3, ZERO } from '../../base/math/vector.ts';

// Each frame alone says where a foot belongs. Wider hips and longer feet make that place wander while the foot is
// down, so these look along the whole sequence.

/** In s: how long a foot takes to get back to its place, in the air and on the floor. */
const RETURN_TIME = { swinging: 0.08, planted: 4 };
/** In return times: how soon an offset is forgotten. */
const SETTLING = 6;
/** In leg lengths a second: a foot near the floor is planted up to the first speed, and skims it from the second. */
const SKIMMING = [0.6, 1.8];
/** As a share of the leg: the hips ride up to this much lower all through a gait, and so keep their curve. */
const MAX_STEADY_DIP = 0.03;
/** In s, to either side of a foot that is out of reach: the time over which they come down. The first spans a step. */
const DIP_RADIUS = { steady: 0.4, passing: 0.2 };
/** As a share of the leg: points of a sole within about this height of the lowest share its weight. */
const SOLE_GIVE = 0.0002;

/** How far the part of a sole that bears weight goes from one frame to the next. */
export function skidOf(before: readonly Vec3[], after: readonly Vec3[], legLength: number): Vec3 {
  const heights = before.map(([, y], point) => (y + after[point][1]) / 2);
  const lowest = Math.min(...heights);
  const weights = heights.map((height) => Math.exp((lowest - height) / (SOLE_GIVE * legLength)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.reduce(
    (sum, weight, point) => add(sum, scale(subtract(after[point], before[point]), weight / total)),
    ZERO,
  );
}

/**
 * From 1 for a foot that stays to 0 for one that swings by. In a walk on the spot the ground itself moves, so a foot
 * that goes with the lowest one stays too. Velocities are in leg lengths a second.
 */
export function stillnessOf(velocity: Vec3, ofLowest: Vec3): number {
  const speed = Math.min(length(velocity), distance(velocity, ofLowest));
  return smoothStep((SKIMMING[1] - speed) / (SKIMMING[1] - SKIMMING[0]));
}

/** From one frame to the next, for one foot. */
export interface Interval {
  /** How far the foot would slide, beyond its leader's own sliding, along the floor's axes. */
  readonly slide: Vec3;
  /** From 0 to 1. */
  readonly planted: number;
  readonly seconds: number;
}

/** Least squares: each offset is small, and each difference of two cancels its interval's slide as firmly as the foot is planted. */
function offsetsAlong(intervals: readonly Interval[]): Vec3[] {
  const { swinging, planted: held } = RETURN_TIME;
  const stiffness = intervals.map(({ planted, seconds }) => (swinging * (held / swinging) ** planted) ** 2 / seconds);
  const pulls = intervals.map(({ slide, planted }, index) => scale(slide, -planted * stiffness[index]));
  // The system is tridiagonal: one sweep forward, and one back.
  const shares: number[] = [];
  const offsets: Vec3[] = [];
  for (const frame of range(intervals.length + 1)) {
    const [before, after] = [stiffness[frame - 1] ?? 0, stiffness[frame] ?? 0];
    const mass = (intervals[frame] ?? intervals[frame - 1])?.seconds ?? 1;
    const pivot = mass + after + before * (1 - (shares[frame - 1] ?? 0));
    const pull = subtract(pulls[frame - 1] ?? ZERO, pulls[frame] ?? ZERO);
    shares.push(after / pivot);
    offsets.push(scale(add(pull, scale(offsets[frame - 1] ?? ZERO, before)), 1 / pivot));
  }
  for (let frame = intervals.length - 1; frame >= 0; frame--) {
    offsets[frame] = add(offsets[frame], scale(offsets[frame + 1], shares[frame]));
  }
  return offsets;
}

/**
 * For each of frames 0..K, the move along the floor's axes that stops a foot from sliding while it is planted.
 * @param lapTurn How far a loop turns in a lap, in radians. Null for a sequence that plays once.
 */
export function plantingOffsets(intervals: readonly Interval[], lapTurn: number | null): Vec3[] {
  if (lapTurn === null) return offsetsAlong(intervals);
  // Enough laps to either side that the middle one feels neither end, and so closes.
  const lapTime = intervals.reduce((sum, { seconds }) => sum + seconds, 0);
  const extra = Math.ceil((SETTLING * RETURN_TIME.planted) / lapTime);
  const laps = range(2 * extra + 1).flatMap((lap) =>
    intervals.map((each) => ({
      ...each,
      slide: placedPoint({ ...ORIGIN, heading: (lap - extra) * lapTurn }, each.slide),
    })),
  );
  return offsetsAlong(laps).slice(extra * intervals.length, (extra + 1) * intervals.length + 1);
}

/** A smooth curve that is nowhere below `needs`. `reach` is in frames. */
function smoothCover(needs: readonly number[], reach: number, isLoop: boolean): number[] {
  const radius = Math.min(Math.round(reach), needs.length);
  const shifts = range(2 * radius + 1).map((index) => index - radius);
  const weights = shifts.map((shift) => 1 + Math.cos((Math.PI * shift) / (radius + 1)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const at = (values: readonly number[], frame: number): number =>
    values[isLoop ? wrap(frame, values.length) : Math.min(Math.max(frame, 0), values.length - 1)];
  const peaks = needs.map((_, frame) => shifts.reduce((most, shift) => Math.max(most, at(needs, frame + shift)), 0));
  return peaks.map(
    (_, frame) => shifts.reduce((sum, shift, index) => sum + weights[index] * at(peaks, frame + shift), 0) / total,
  );
}

/** How far the hips come down on each frame, given how far they must. `rate` is in frames a second. */
export function dipsFor(needs: readonly number[], legLength: number, rate: number, isLoop: boolean): number[] {
  const small = needs.map((need) => Math.min(need, MAX_STEADY_DIP * legLength));
  const passing = smoothCover(
    needs.map((need, frame) => need - small[frame]),
    DIP_RADIUS.passing * rate,
    isLoop,
  );
  return smoothCover(small, DIP_RADIUS.steady * rate, isLoop).map((dip, frame) => dip + passing[frame]);
}
