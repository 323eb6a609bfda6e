import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Transform } from '../../base/math/matrix.ts';
import { nlerp } from '../../base/math/quaternion.ts';
import { lerp, range } from '../../base/math/scalar.ts';
import { mix } from '../../base/math/vector.ts';
import { formatCount } from '../../base/text.ts';
import { placeBones } from '../../evaluate/kinematics/forward.ts';
import { RATE_RANGE } from '../../model/project/exportSettings.ts';
import { allChannels } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, intervalCount } from '../../model/sequence/time.ts';
import { sampleCountFor } from '../../runtime/clip/grid.ts';
import { ALLOWED_ERROR, errorMeter, type Player, type TimeRange, worstError } from './accuracy.ts';
import { jumpFrames, type SourceMotion } from './sourceMotion.ts';

/** In samples a second. */
const MIN_AUTOMATIC_RATE = 30;
/** Past so many, the search for a rate climbs by tenths, so that it ends soon on any input. */
const MAX_RATES_IN_TURN = 100;
/** In ms: a time this near a sample's is on it. */
const ON_SAMPLE = 1e-6;

/** Samples at an even rate. The last is at the duration, so the last interval can be short. */
export interface SampleGrid {
  /** Samples a second. */
  readonly rate: number;
  readonly intervals: number;
  /** In ms. */
  readonly duration: number;
}

export function sampleTimeOf({ rate, intervals, duration }: SampleGrid, sample: number): number {
  return sample >= intervals ? duration : (1000 * sample) / rate;
}

export function gridAtRate({ duration }: Sequence, rate: number): SampleGrid {
  return { rate, duration, intervals: sampleCountFor(Math.fround(duration / 1000), Math.fround(rate)) - 1 };
}

export function evenGrid({ duration }: Sequence, intervals: number): SampleGrid {
  return duration === 0
    ? { rate: MIN_AUTOMATIC_RATE, duration, intervals: 0 }
    : { rate: (1000 * intervals) / duration, duration, intervals };
}

/** The most intervals that a sequence may be sampled at, so that memory stays bounded. */
function maxIntervals({ rig }: Sequence): number {
  return Math.floor((2 * LIMITS.keys) / Math.max(rig.channels.length, 3 * rig.bones.length));
}

export function checkGrid(sequence: Sequence, { intervals }: SampleGrid): void {
  const most = maxIntervals(sequence);
  if (intervals <= most) return;
  throw new InputError(
    `it would need ${formatCount(intervals)} samples, and the limit for this figure is ${formatCount(most)}. Choose a lower rate.`,
  );
}

/** The fewest even intervals that have a sample on every frame, or null if no rate in range has. */
export function intervalsOnFrames(sequence: Sequence): number | null {
  const frames = Math.max(intervalCount(sequence), 1);
  if (!sequence.frameDurations) return frames;
  const { duration, frameDurations } = sequence;
  const most = Math.min((duration * RATE_RANGE.max) / 1000, maxIntervals(sequence));
  const shortest = frameDurations.reduce((least, each) => Math.min(least, each));
  for (let parts = 1; (parts * duration) / shortest <= most; parts++) {
    const step = shortest / parts;
    const divides = (each: number): boolean => Math.abs(each - step * Math.round(each / step)) < ON_SAMPLE;
    if (frameDurations.every(divides)) return Math.round(duration / step);
  }
  return null;
}

/** The intervals over which a step key takes effect. A player of samples ramps across them, at any rate. */
export function rampIntervals(sequence: Sequence, grid: SampleGrid): Set<number> {
  const frames = [
    ...jumpFrames(
      sequence,
      allChannels(sequence.rig).filter((channel) => sequence.rig.channels[channel].bone >= 0),
    ),
  ];
  return new Set(frames.map((frame) => Math.ceil(((frameToTime(sequence, frame) - ON_SAMPLE) * grid.rate) / 1000) - 1));
}

/** Where a grid's error is measured: every interval but the ramps, and a coarse grid's in several parts. */
export function measuredRanges(sequence: Sequence, grid: SampleGrid): TimeRange[] {
  const ramps = rampIntervals(sequence, grid);
  const parts = Math.ceil(intervalCount(sequence) / grid.intervals) || 1;
  return range(grid.intervals)
    .filter((interval) => !ramps.has(interval))
    .flatMap((interval) => {
      const at = (part: number): number =>
        lerp(sampleTimeOf(grid, interval), sampleTimeOf(grid, interval + 1), part / parts);
      return range(parts).map((part): TimeRange => [at(part), at(part + 1)]);
    });
}

function blend(from: Transform, to: Transform, fraction: number): Transform {
  return {
    translation: mix(from.translation, to.translation, fraction),
    rotation: nlerp(from.rotation, to.rotation, fraction),
    scale: mix(from.scale, to.scale, fraction),
  };
}

/** Plays a motion as a clip would, without building one. It is quickest with times in order. */
function gridPlayer(motion: SourceMotion, grid: SampleGrid): Player {
  const { rig } = motion.skeleton;
  const poseAt = (sample: number): Transform[] =>
    rig.bones.map((_, bone) => motion.local(bone, sampleTimeOf(grid, sample)));
  let held: { interval: number; from: Transform[]; to: Transform[] } | undefined;
  return (time, out) => {
    const interval = Math.min(Math.floor((time * grid.rate) / 1000), grid.intervals - 1);
    if (held?.interval !== interval) {
      held = { interval, from: held?.interval === interval - 1 ? held.to : poseAt(interval), to: poseAt(interval + 1) };
    }
    const { from, to } = held;
    const start = sampleTimeOf(grid, interval);
    const fraction = (time - start) / (sampleTimeOf(grid, interval + 1) - start);
    placeBones(rig, (bone) => blend(from[bone], to[bone], fraction), out);
  };
}

/** In mm: how far a player that blends between a grid's samples strays from the smooth pose. */
export function gridError(motion: SourceMotion, grid: SampleGrid): number {
  return worstError(errorMeter(motion, gridPlayer(motion, grid)), measuredRanges(motion.sequence, grid));
}

/** The lowest rate of 30 Hz or more that lands on the frames and is accurate enough, or else the highest there is. */
export function automaticGrid(motion: SourceMotion): SampleGrid {
  const { sequence } = motion;
  const step = intervalsOnFrames(sequence) ?? intervalCount(sequence);
  const most = Math.min((sequence.duration * RATE_RANGE.max) / 1000, maxIntervals(sequence));
  const least = ((sequence.duration - ON_SAMPLE) * MIN_AUTOMATIC_RATE) / 1000;
  // The margin is for peaks that fall between probes.
  const allowed = 0.995 * ALLOWED_ERROR;
  let lastMiss = 0;
  const misses = (grid: SampleGrid): boolean => {
    const meter = errorMeter(motion, gridPlayer(motion, grid));
    const errorAt = (time: number): number => {
      const error = meter(time);
      if (error > allowed) lastMiss = time;
      return error;
    };
    // A rate most likely fails where the one before it did, so the search starts there.
    const spans = measuredRanges(sequence, grid);
    const start = Math.max(spans.findLastIndex(([from]) => from <= lastMiss) - 2, 0);
    return worstError(errorAt, [...spans.slice(start), ...spans.slice(0, start)], allowed) > allowed;
  };
  let intervals = step * Math.max(Math.ceil(least / step), 1);
  for (let tries = 1; misses(evenGrid(sequence, intervals)); tries++) {
    const next = intervals + step * (tries < MAX_RATES_IN_TURN ? 1 : Math.ceil(intervals / step / 10));
    if (next > most) break;
    intervals = next;
  }
  return evenGrid(sequence, intervals);
}
