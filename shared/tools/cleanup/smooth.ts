import { normalizeQuat, type Quat, quatDot } from '../../base/math/quaternion.ts';
import { COUNTS_PER_DEGREE, lerp, RADIANS_PER_COUNT, range, smoothStep, TURN, wrap } from '../../base/math/scalar.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { writeChannelValues } from '../../evaluate/kinematics/channelValues.ts';
import { localTransform } from '../../evaluate/kinematics/forward.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { Curve, type Track } from '../../model/sequence/track.ts';
import { firstPoseChannels } from '../../model/sequence/trackLayout.ts';
import type { Span } from '../feet/runs.ts';
import { filtered, type Kernel, kernelAt, withoutSpikes } from './filter.ts';
import { frameTimes, signalOf, withKeyValues } from './keyValues.ts';
import { leverageOf } from './leverage.ts';
import { type Signal, timeOfSample } from './suddenMoves.ts';

export interface SmoothOptions {
  readonly bones: readonly number[];
  /** In a loop, a last frame before the first runs across the seam. */
  readonly frames: Span;
  /** In ms. Wobbles that repeat within this time go, and motion four times as slow keeps nine tenths of its size. */
  readonly period: number;
  readonly removesSpikes: boolean;
}

/** The least spike that is taken out: in mm at the farthest part that the joint carries, or else in degrees. */
const MIN_SPIKE = { travel: 20, degrees: 5 };
/** In degrees. Past this in its middle angle, or this step in one frame, a joint's three angles cannot be filtered apart. */
const GIMBAL = { middle: 60, step: 60 };
/** Near a unit quaternion, a component changes by half the angle. */
const COUNTS_PER_COMPONENT = 2 / RADIANS_PER_COUNT;

interface Filter {
  /** By frame, for those in the range. `share` fades it in and out at the range's ends. */
  readonly kernels: ReadonlyMap<number, Kernel & { readonly share: number }>;
  readonly removesSpikes: boolean;
}

function filterFor(sequence: Sequence, { frames, period, removesSpikes }: SmoothOptions): Filter {
  const { frameCount } = sequence;
  const times = frameTimes(sequence);
  const [first, last] = loops(sequence)
    ? [frames[0], frames[0] + wrap(frames[1] - frames[0], frameCount)]
    : [Math.min(...frames), Math.max(...frames)];
  const isWhole = last - first + 1 === frameCount;
  const isOpen = (edge: number): boolean => isWhole || (!loops(sequence) && (edge < 0 || edge >= frameCount));
  const fade = (frame: number, edge: number): number =>
    isOpen(edge) ? 1 : smoothStep(Math.abs(timeOfSample(times, frame) - timeOfSample(times, edge)) / (period || 1));
  const kernels = range(last - first + 1).map((step) => {
    const [frame, own] = [first + step, (first + step) % frameCount];
    const kernel = period > 0 ? kernelAt(times, own, period) : { first: own, weights: [1] };
    return [own, { ...kernel, share: Math.min(fade(frame, first - 1), fade(frame, last + 1)) }] as const;
  });
  return { kernels: new Map(kernels), removesSpikes };
}

function smoothed(signal: Signal, { kernels, removesSpikes }: Filter, spike: number, rise: number): Float64Array {
  const clean = removesSpikes ? withoutSpikes(signal, spike) : signal.values;
  const values = Float64Array.from(signal.values);
  for (const [frame, kernel] of kernels)
    values[frame] = lerp(clean[frame], filtered(clean, kernel, rise), kernel.share);
  return values;
}

function minSpike({ rig }: Sequence, channel: number): number {
  const byTravel = MIN_SPIKE.travel / leverageOf(rig)[channel];
  return rig.channels[channel].kind === 'move' ? byTravel : Math.min(byTravel, MIN_SPIKE.degrees * COUNTS_PER_DEGREE);
}

function isNearGimbalLock(angles: readonly Signal[]): boolean {
  const [middle, step] = [GIMBAL.middle * COUNTS_PER_DEGREE, GIMBAL.step * COUNTS_PER_DEGREE];
  return range(angles[0].values.length).some(
    (frame) =>
      Math.abs(angles[1].values[frame]) > middle ||
      angles.some(({ values }) => Math.abs(values[frame] - values[frame - 1]) > step),
  );
}

/** Filters a joint's rotation as a whole. Gives each of its three channels' values on every frame. */
function smoothedRotation(sequence: Sequence, bone: number, angles: readonly Signal[], filter: Filter): Float64Array[] {
  const { rig, frameCount } = sequence;
  const channels = channelsOfKind(rig, bone, 'rotate');
  const pose = new Float64Array(rig.channels.length);
  const localAt = (frame: number): ReturnType<typeof localTransform> => {
    for (const [at, channel] of channels.entries()) pose[channel] = angles[at].values[frame];
    return localTransform(rig, bone, pose);
  };
  const rotations: Quat[] = [];
  for (const frame of range(frameCount)) {
    const [x, y, z, w] = localAt(frame).rotation;
    const sign = frame > 0 && quatDot(rotations[frame - 1], [x, y, z, w]) < 0 ? -1 : 1;
    rotations.push([sign * x, sign * y, sign * z, sign * w]);
  }
  const spins = loops(sequence) && quatDot(rotations[0], rotations[frameCount - 1]) < 0;
  const [x, y, z, w] = range(4).map((part) => {
    const values = rotations.map((rotation) => rotation[part] * COUNTS_PER_COMPONENT);
    // A whole turn in a lap ends on the opposite quaternion, which carries on from minus the first.
    return smoothed({ ...angles[0], values }, filter, minSpike(sequence, channels[0]), spins ? -2 * values[0] : 0);
  });
  const results = angles.map(({ values }) => Float64Array.from(values));
  for (const frame of filter.kernels.keys()) {
    const rotation = normalizeQuat([x[frame], y[frame], z[frame], w[frame]]);
    writeChannelValues(rig, bone, { ...localAt(frame), rotation }, pose);
    for (const [at, channel] of channels.entries()) results[at][frame] = pose[channel];
  }
  return results;
}

/** Stepped keys are meant to jump. A spinning loop's last key alone is stepped, to keep it from unwinding. */
function isStepped({ chunks, keyCount }: Track): boolean {
  const steps = chunks.reduce((sum, { curves }) => sum + curves.filter((curve) => curve === Curve.step).length, 0);
  return steps > keyCount / 2;
}

/**
 * Filters jitter and spikes out of some bones' keys, in the base and on every layer. It changes the values of keys and
 * adds none, so sparse keys stay sparse.
 */
export function smooth(sequence: Sequence, options: SmoothOptions): Sequence {
  const { rig, tracks, frameCount } = sequence;
  const filter = filterFor(sequence, options);
  const values = new Map<number, Float64Array>();
  for (const bone of options.bones) {
    const turning = channelsOfKind(rig, bone, 'rotate');
    const isDense = turning.length === 3 && turning.every((channel) => tracks[channel].keyCount === frameCount);
    const angles = isDense ? turning.map((channel) => signalOf(sequence, tracks[channel])) : [];
    if (!isDense || turning.some((channel) => isStepped(tracks[channel])) || !isNearGimbalLock(angles)) continue;
    for (const [at, each] of smoothedRotation(sequence, bone, angles, filter).entries()) values.set(turning[at], each);
  }
  for (const [channel, { bone, kind }] of rig.channels.entries()) {
    if (!options.bones.includes(bone)) continue;
    for (const track of firstPoseChannels(sequence).map((first) => first + channel)) {
      if (values.has(track) || tracks[track].keyCount < 3 || isStepped(tracks[track])) continue;
      const signal = signalOf(sequence, tracks[track]);
      const turns = kind === 'rotate' ? Math.round((signal.values[frameCount - 1] - signal.values[0]) / TURN) : 0;
      values.set(track, smoothed(signal, filter, minSpike(sequence, channel), turns * TURN));
    }
  }
  return mapTracks(sequence, (track, index) => {
    const wanted = values.get(index);
    return wanted ? withKeyValues(sequence, track, (frame) => wanted[frame]) : track;
  });
}
