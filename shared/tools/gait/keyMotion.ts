import { clamp, range } from '../../base/math/scalar.ts';
import { distance, type Vec3 } from '../../base/math/vector.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { jointPoints } from '../../model/rig/limb.ts';
import type { ContactPoint, Limb } from '../../model/rig/rig.ts';
import { bonesOfContact } from '../../model/rig/skin.ts';
import { allChannels, channelsOfBones, limbChannels, limbOf, withAncestors } from '../../model/rig/structure.ts';
import { cubic } from '../../model/sequence/curve.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { Curve, EMPTY_TRACK, type Key } from '../../model/sequence/track.ts';
import { trackFromKeys } from '../../model/sequence/trackEdits.ts';
import { slopedKey } from './slopedKey.ts';

/** A motion that can be worked out for any moment, and how closely keys must follow it. */
interface Followed {
  readonly channels: readonly number[];
  /** The whole pose at a frame, which need not be whole. */
  readonly poseAt: (frame: number) => Float64Array;
  /** Frames that are keyed in any case, besides the first and the last. */
  readonly keyFrames: readonly number[];
  /** Keys are only put on multiples of this many frames, 1 by default. */
  readonly grid?: number;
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
function keyMotion(
  sequence: Sequence,
  { channels, keyFrames, probes, tolerance, grid = 1, ...motion }: Followed,
): Sequence {
  const poseAt = cached(motion.poseAt);
  const poser = new Poser(sequence.rig);
  const probe = (pose: Float64Array): Vec3[] => {
    poser.load(pose);
    return probes.map((each) => poser.point(each));
  };
  const probed = new Set(channelsOfBones(sequence.rig, withAncestors(sequence.rig, probes.flatMap(bonesOfContact))));
  const moving = channels.filter((channel) => probed.has(channel));
  const truthAt = cached((frame) => probe(poseAt(frame)));
  const slopesAt = cached((frame) => {
    const [before, after] = [poseAt(frame - NUDGE), poseAt(frame + NUDGE)];
    return after.map((value, channel) => (value - before[channel]) / (2 * NUDGE));
  });
  const keyOf = (channel: number, from: number, to: number): Key =>
    slopedKey(from, poseAt(from)[channel], to, slopesAt(from)[channel], slopesAt(to)[channel]);

  /** The frames to key from one up to another, splitting at the worst frame until none is too far out. */
  const split = (from: number, to: number): number[] => {
    if (to - from < 2 * grid) return [from];
    const [first, last, leaving, arriving, third] = [
      poseAt(from),
      poseAt(to),
      slopesAt(from),
      slopesAt(to),
      (to - from) / 3,
    ];
    const errors = range((to - from) / grid - 1).map((index) => {
      const frame = from + grid * (1 + index);
      const pose = poseAt(frame).slice();
      for (const at of moving) {
        const along = (frame - from) / (to - from);
        pose[at] = cubic(first[at], first[at] + leaving[at] * third, last[at] - arriving[at] * third, last[at], along);
      }
      const truth = truthAt(frame);
      const height = Math.min(...truth.map((point) => point[1]));
      const allowed = clamp(LOOSENING * height, ...tolerance);
      return Math.max(...probe(pose).map((point, at) => distance(point, truth[at]))) / allowed;
    });
    const worst = Math.max(...errors);
    if (worst <= 1) return [from];
    const middle = from + grid * (1 + errors.indexOf(worst));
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
export function keyLimb(sequence: Sequence, limb: Limb, motion: Omit<Followed, 'channels' | 'probes'>): Sequence {
  const { contacts } = limb;
  const sole = contacts.filter(
    (_, index) => index === 0 || index === contacts.length - 1 || index === contacts.length >> 1,
  );
  const probes = [...jointPoints(limb).slice(1), ...sole];
  return keyMotion(sequence, { ...motion, channels: limbChannels(sequence.rig, limb), probes });
}

/** Keys all that is not part of a limb, so that the hips and the shoulders stay within `tolerance` metres. */
export function keyTrunk(
  sequence: Sequence,
  { tolerance, ...motion }: Pick<Followed, 'poseAt' | 'keyFrames' | 'grid'> & { readonly tolerance: number },
): Sequence {
  const { rig } = sequence;
  const channels = allChannels(rig).filter((channel) => !limbOf(rig, rig.channels[channel].bone));
  const probes = rig.limbs.map((limb) => jointPoints(limb)[0]);
  return keyMotion(sequence, { ...motion, channels, probes, tolerance: [tolerance, tolerance] });
}
