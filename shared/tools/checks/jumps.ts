import { angleBetween } from '../../base/math/quaternion.ts';
import { COUNTS_PER_DEGREE, clamp, RADIANS_PER_COUNT, range, wrap } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { linkedPairs } from '../../edit/link.ts';
import { localTransform } from '../../evaluate/kinematics/forward.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { displayUnit } from '../../model/rig/channel.ts';
import { boneLabel } from '../../model/rig/structure.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { loops, periodOf, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount, intervalDurations } from '../../model/sequence/time.ts';
import { Curve, columnsOf, keyAtOrBefore } from '../../model/sequence/track.ts';
import { sizeOf } from '../feet/legs.ts';
import type { Problem } from './problem.ts';

/** In degrees, or cm for a person's move channels: the least that a pop covers, and its least speed a second. */
const LEAST_POP = 15;
const LEAST_POP_SPEED = 150;
/** A seam is seen on every lap, so a smaller jump there counts. */
const LEAST_SEAM = 8;
/** How many times faster than the intervals around it a spike moves, a jump at the seam, and any other one-way jump. */
const SPIKE_RATIO = 2.5;
const SEAM_RATIO = 4;
const JUMP_RATIO = 10;

interface Jump {
  readonly channel: number;
  /** The frame that is out of line, or that a one-way jump arrives at. */
  readonly frame: number;
  readonly isSpike: boolean;
  /** In degrees or cm. */
  readonly size: number;
}

function valuesOf(sequence: Sequence, channel: number): ArrayLike<number> {
  const track = sequence.tracks[channel];
  if (track.keyCount === sequence.frameCount) return columnsOf(track).values;
  return range(sequence.frameCount).map((frame) => valueAt(track, frame, periodOf(sequence)));
}

/** Near gimbal lock two angles can race while their bone hardly turns, so a jump counts only if the bone makes it. */
function boneTurn(sequence: Sequence, bone: number, frame: number): number {
  const [from, to] = [frame - 1, frame].map(
    (at) => localTransform(sequence.rig, bone, sampleFrame(sequence, at)).rotation,
  );
  return angleBetween(from, to) / RADIANS_PER_COUNT / COUNTS_PER_DEGREE;
}

function jumpsOf(sequence: Sequence, channel: number, durations: readonly number[]): Jump[] {
  const { rig, frameCount, tracks } = sequence;
  const { kind, bone } = rig.channels[channel];
  if (bone < 0 || kind === 'scale' || tracks[channel].keyCount < 2) return [];
  const unit = displayUnit(rig, rig.channels[channel]).counts * (kind === 'move' ? 10 * sizeOf(rig) : 1);
  const values = valuesOf(sequence, channel);
  const intervals = durations.length;
  const within = (interval: number): number =>
    loops(sequence) ? wrap(interval, intervals) : clamp(interval, 0, intervals - 1);
  const change = (interval: number): number => (values[(interval + 1) % frameCount] - values[interval]) / unit;
  const speed = (interval: number): number => Math.abs((1000 * change(within(interval))) / durations[within(interval)]);

  const jumps: Jump[] = [];
  for (let interval = 0; interval < intervals; interval++) {
    const size = Math.abs(change(interval));
    if (size < LEAST_SEAM) continue;
    // A linked limb makes the same move in mid-cycle on the other side, so it is not the seam's doing.
    const isSeam =
      interval === frameCount - 1 && !linkedPairs(sequence).some(({ left, right }) => [left, right].includes(channel));
    const stands = (ratio: number, pace: number, after: number): boolean =>
      pace > ratio * Math.max(speed(interval - 1), speed(interval + after));
    const comesBack = change(interval) * change(within(interval + 1)) < 0;
    const spikeSpeed = Math.min(speed(interval), speed(interval + 1));
    const isSpike =
      comesBack && size >= LEAST_POP && spikeSpeed > LEAST_POP_SPEED && stands(SPIKE_RATIO, spikeSpeed, 2);
    const isJump = isSeam
      ? stands(SEAM_RATIO, speed(interval), 1) && range(interval).every((other) => 1.2 * speed(other) < speed(interval))
      : size >= LEAST_POP && speed(interval) > 3 * LEAST_POP_SPEED && stands(JUMP_RATIO, speed(interval), 1);
    if (!isSpike && !isJump) continue;
    if (keyAtOrBefore(tracks[channel], interval)?.curve === Curve.step) continue;
    // A whole turn between two frames leaves the bone where it was, but spins it on the way.
    if (kind === 'rotate' && size < 270 && boneTurn(sequence, bone, interval + 1) < size / 2) continue;
    jumps.push({ channel, frame: (interval + 1) % frameCount, isSpike, size });
    if (isSpike) interval++;
  }
  return jumps;
}

/** With fewer intervals than this, every frame is a pose of its own and nothing is out of line. */
const LEAST_INTERVALS = 5;

/** Every channel's sudden moves. */
export const findJumps = memoize((sequence: Sequence): readonly Jump[] => {
  if (intervalCount(sequence) < LEAST_INTERVALS) return [];
  const durations = intervalDurations(sequence);
  return sequence.rig.channels.flatMap((_, channel) => jumpsOf(sequence, channel, durations));
});

/** A loop whose last frame repeats its first stands still for an interval. */
function repeatsFirstFrame(sequence: Sequence): boolean {
  const { frameCount } = sequence;
  if (!loops(sequence) || frameCount < LEAST_INTERVALS) return false;
  const [before, last, first, after] = [-2, -1, 0, 1].map((frame) => sampleFrame(sequence, wrap(frame, frameCount)));
  const gap = (a: Float64Array, b: Float64Array): number =>
    a.reduce((most, value, channel) => Math.max(most, Math.abs(value - b[channel])), 0);
  const moving = Math.min(gap(before, last), gap(first, after));
  const isStepped = sequence.tracks.some((track) => keyAtOrBefore(track, frameCount)?.curve === Curve.step);
  return !isStepped && moving > COUNTS_PER_DEGREE && gap(last, first) < moving / 50;
}

/** Pops, one for each joint and frame, and what is wrong with a loop's seam. */
export function jumpProblems(sequence: Sequence): Problem[] {
  const { rig, frameCount } = sequence;
  const problems = new Map<string, Problem>();
  for (const { channel, frame, isSpike, size } of findJumps(sequence).toSorted((a, b) => a.size - b.size)) {
    const { bone, kind } = rig.channels[channel];
    const joint = boneLabel(rig, bone);
    const amount = kind === 'rotate' ? `${Math.round(size)}°` : `${Math.round(10 * size * sizeOf(rig))} mm`;
    if (frame === 0 && !isSpike) {
      // The worst joint stands for all: a motion that was not made to loop jumps in every one.
      const message = `${joint} jumps ${amount} from the last frame back to the first.`;
      problems.set('seam', { kind: 'seam', message, frame: frameCount - 1, bone });
    } else {
      const message = isSpike ? `${joint} pops ${amount} out and back.` : `${joint} jumps ${amount} in one frame.`;
      problems.set(`${bone} ${frame}`, {
        kind: 'pop',
        message,
        frame,
        bone,
        remedy: isSpike ? 'smoothPop' : undefined,
      });
    }
  }
  if (rig.bones.length > 0 && repeatsFirstFrame(sequence)) {
    const message = 'The last frame repeats the first, so the loop pauses at its seam.';
    problems.set('seam', { kind: 'seam', message, frame: frameCount - 1, bone: -1, remedy: 'dropLastFrame' });
  }
  return [...problems.values()];
}
