import { clamp, range } from '../../base/math/scalar.ts';
import { distance, type Vec3 } from '../../base/math/vector.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { jointPoints } from '../../model/rig/limb.ts';
import type { ContactPoint, Limb } from '../../model/rig/rig.ts';
import { allChannels, limbChannels, limbOf } from '../../model/rig/structure.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { Curve, EMPTY_TRACK, type Key } from '../../model/sequence/track.ts';
import { trackFromKeys } from '../../model/sequence/trackEdits.ts';
import type { Foot, FootPose } from './foot.ts';
import { slopedKey } from './slopedKey.ts';

/** A motion that can be worked out for any moment, and how closely keys must follow it. */
interface Motion {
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
function keyMotion(sequence: Sequence, { channels, keyFrames, probes, tolerance, ...motion }: Motion): Sequence {
  const poseAt = cached(motion.poseAt);
  const poser = new Poser(sequence.rig);
  const probe = (pose: Float64Array): Vec3[] => {
    poser.load(pose);
    return probes.map((each) => poser.point(each));
  };
  const truthAt = cached((frame) => probe(poseAt(frame)));
  const keyOf = (channel: number, from: number, to: number): Key => {
    const slope = (frame: number): number =>
      (poseAt(frame + NUDGE)[channel] - poseAt(frame - NUDGE)[channel]) / (2 * NUDGE);
    return slopedKey(from, poseAt(from)[channel], to, slope(from), slope(to));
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

/** Keys a limb so that its elbow and wrist, or its sole, follow a motion. */
export function keyLimb(sequence: Sequence, limb: Limb, motion: Omit<Motion, 'channels' | 'probes'>): Sequence {
  const probes = limb.contacts.length > 0 ? limb.contacts : jointPoints(limb).slice(1);
  return keyMotion(sequence, { ...motion, channels: limbChannels(sequence.rig, limb), probes });
}

/** Keys all that is not part of a limb, on just the given frames. */
export function keyTrunk(sequence: Sequence, motion: Pick<Motion, 'poseAt' | 'keyFrames'>): Sequence {
  const { rig } = sequence;
  const channels = allChannels(rig).filter((channel) => !limbOf(rig, rig.channels[channel].bone));
  return keyMotion(sequence, { ...motion, channels, probes: [], tolerance: [0, 0] });
}

/** Keys a leg under the body as that is keyed, so that the body's small errors do not reach the floor. */
export function keyFoot(
  sequence: Sequence,
  foot: Foot,
  footAt: (frame: number) => FootPose,
  motion: Pick<Motion, 'keyFrames' | 'tolerance'>,
): Sequence {
  const poseAt = (frame: number): Float64Array => {
    const poser = new Poser(sequence.rig, sampleFrame(sequence, frame));
    foot.place(poser, footAt(frame));
    return poser.values;
  };
  return keyLimb(sequence, foot.leg, { ...motion, poseAt });
}
