import { mapTracks } from '../edit/tracks.ts';
import { Poser } from '../kinematics/poser.ts';
import { clamp, range, roundHalfAway } from '../math/scalar.ts';
import { distance, type Vec3 } from '../math/vector.ts';
import type { ContactPoint } from '../rig/rig.ts';
import { valueAt } from '../sequence/curve.ts';
import { loops, type Sequence } from '../sequence/sequence.ts';
import { intervalCount } from '../sequence/time.ts';
import { Curve, EMPTY_TRACK, FLAT_HANDLES, type Key } from '../sequence/track.ts';
import { trackFromKeys } from '../sequence/trackEdits.ts';

/** A motion that can be worked out for any moment, and how closely keys must follow it. */
export interface Motion {
  readonly channels: readonly number[];
  /** The whole pose at a frame, which need not be whole. */
  readonly poseAt: (frame: number) => Float64Array;
  /** Frames that are keyed in any case, besides the first and the last. */
  readonly keyFrames: readonly number[];
  /** Points that must stay near their true paths. */
  readonly probes: readonly ContactPoint[];
  /** How near, in metres: when one of them is on the floor, and when all are well clear of it. */
  readonly tolerance: readonly [onFloor: number, inAir: number];
}

/** In frames, for finding slopes. */
const NUDGE = 0.02;
/** What the tolerance grows by with height. */
const LOOSENING = 0.3;

export function cached<Value>(compute: (frame: number) => Value): (frame: number) => Value {
  const known = new Map<number, Value>();
  return (frame) => {
    if (!known.has(frame)) known.set(frame, compute(frame));
    return known.get(frame) as Value;
  };
}

/** Keys a motion with Bézier curves, on as few frames as keep it within tolerance. All its channels share those frames. */
export function keyMotion(sequence: Sequence, { channels, keyFrames, probes, tolerance, ...motion }: Motion): Sequence {
  const poseAt = cached(motion.poseAt);
  const poser = new Poser(sequence.rig);
  const probe = (pose: Float64Array): Vec3[] => {
    poser.load(pose);
    return probes.map((each) => poser.point(each));
  };
  const truthAt = cached((frame) => probe(poseAt(frame)));
  const keyOf = (channel: number, from: number, to: number): Key => {
    const rise = (frame: number): number =>
      roundHalfAway(((poseAt(frame + NUDGE)[channel] - poseAt(frame - NUDGE)[channel]) * (to - from)) / (6 * NUDGE));
    return {
      frame: from,
      value: roundHalfAway(poseAt(from)[channel]),
      curve: Curve.bezier,
      handles: [FLAT_HANDLES[0], rise(from), FLAT_HANDLES[2], 0 - rise(to)],
    };
  };

  /** The frames to key from one up to another, splitting at the worst frame until none is too far out. */
  const split = (from: number, to: number): number[] => {
    if (probes.length === 0 || to - from < 2) return [from];
    const curves = channels.map((channel) => trackFromKeys([keyOf(channel, from, to), keyOf(channel, to, to)]));
    const errors = range(to - from - 1).map((index) => {
      const frame = from + 1 + index;
      const pose = poseAt(frame).slice();
      for (const [at, channel] of channels.entries()) pose[channel] = valueAt(curves[at], frame, 0);
      const truth = truthAt(frame);
      const height = Math.min(...truth.map((point) => point[1]));
      const allowed = clamp(LOOSENING * height, ...tolerance);
      return Math.max(...probe(pose).map((point, at) => distance(point, truth[at]))) / allowed;
    });
    const worst = Math.max(...errors);
    if (worst <= 1) return [from];
    const middle = from + 1 + errors.indexOf(worst);
    return [...split(from, middle), ...split(middle, to)];
  };

  const end = intervalCount(sequence);
  const given = [...new Set([0, ...keyFrames, end])].sort((a, b) => a - b);
  const frames = [...given.slice(1).flatMap((to, index) => split(given[index], to)), end];
  return mapTracks(sequence, (track, channel) => {
    if (!channels.includes(channel)) return track;
    const keyed = loops(sequence) ? frames.slice(0, -1) : frames;
    const keys = keyed.map((frame, index) => keyOf(channel, frame, frames[index + 1] ?? frame));
    const [{ value }] = keys;
    if (keys.some((key) => key.value !== value || key.handles?.[1] !== 0)) return trackFromKeys(keys);
    return value === 0 ? EMPTY_TRACK : trackFromKeys([{ frame: 0, value, curve: Curve.smooth }]);
  });
}
