import { toEuler } from '../../base/math/euler.ts';
import { invert, multiply } from '../../base/math/quaternion.ts';
import { lerp, RADIANS_PER_COUNT, roundHalfAway, TURN } from '../../base/math/scalar.ts';
import { AXES, scale, type Vec3, vectorOf, ZERO } from '../../base/math/vector.ts';
import type { Channel, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import { Curve, EMPTY_TRACK, FLAT_HANDLES, type Key, type Track } from '../../model/sequence/track.ts';
import { trackFromKeys } from '../../model/sequence/trackEdits.ts';
import type { BoneTracks, TakeTrack } from './take.ts';

/** How far a curve may stray from the motion between its keys, in counts: 0.05°, 0.2 mm and 0.05%. */
export const TOLERANCE: Readonly<Record<Channel['kind'], number>> = { rotate: 9, move: 2, scale: 32 };
/** Up to this turn between two keys, 3°, even angles stay within the tolerance of the shortest path. */
const SMALL_TURN = TURN / 120;

/** Three channels' counts at a frame. Of the angles that give one rotation, it picks those closest to `near`. */
type Counts = (frame: number, near: Vec3) => Vec3;

/** The keys of a bone's three channels of one kind, on frames 0..K. */
export interface Fitted {
  readonly channels: readonly number[];
  readonly keys: readonly Key[][];
  /** Frames after which no curve could follow the motion within the tolerance. */
  readonly strained: readonly number[];
}

/** The curve through seven evenly spaced values, and whether it stays within the tolerance of them all. */
function curveThrough(values: readonly number[], tolerance: number): Omit<Key, 'frame' | 'value'> & { fits: boolean } {
  const [start, , early, , late, , end] = values;
  const follows = (curve: (along: number) => number): boolean =>
    values.every((value, index) => Math.abs(value - curve(index / 6)) <= tolerance);
  if (follows((along) => lerp(start, end, along))) return { curve: Curve.linear, fits: true };
  if (values.slice(1, 6).every((value) => Math.abs(value - start) < 1e-6)) return { curve: Curve.step, fits: true };
  const first = (-5 * start + 18 * early - 9 * late + 2 * end) / 6;
  const second = (2 * start - 9 * early + 18 * late - 5 * end) / 6;
  return {
    curve: Curve.bezier,
    handles: [FLAT_HANDLES[0], roundHalfAway(first - start), FLAT_HANDLES[2], roundHalfAway(second - end)],
    fits: follows((t) => (1 - t) ** 2 * ((1 - t) * start + 3 * t * first) + t * t * (3 * (1 - t) * second + t * end)),
  };
}

/** Keys on the motion's own frames, and on whole frames between them where no one curve would do. */
function fitKeys(motion: TakeTrack<unknown>, counts: Counts, kind: Channel['kind']): Omit<Fitted, 'channels'> {
  const keys: Key[][] = [[], [], []];
  const strained: number[] = [];
  const fit = (from: number, start: Vec3, to: number): Vec3 => {
    if (motion.straight) {
      const end = counts(to, start);
      if (kind !== 'rotate' || AXES.every((index) => Math.abs(end[index] - start[index]) < SMALL_TURN)) {
        for (const index of AXES) {
          keys[index].push({ frame: from, value: roundHalfAway(start[index]), curve: Curve.linear });
        }
        return end;
      }
    }
    const samples = [start];
    for (let sixth = 1; sixth <= 6; sixth++) samples.push(counts(lerp(from, to, sixth / 6), samples[sixth - 1]));
    const curves = AXES.map((index) =>
      curveThrough(
        samples.map((sample) => sample[index]),
        TOLERANCE[kind],
      ),
    );
    if (curves.some(({ fits }) => !fits)) {
      const middle = Math.floor((from + to) / 2);
      if (middle > from) return fit(middle, fit(from, start, middle), to);
      strained.push(from);
    }
    for (const [index, { curve, handles }] of curves.entries()) {
      keys[index].push({ frame: from, value: roundHalfAway(start[index]), curve, handles });
    }
    return samples[6];
  };
  const { frames } = motion;
  let value = counts(frames[0], ZERO);
  for (let at = 1; at < frames.length; at++) value = fit(frames[at - 1], value, frames[at]);
  for (const index of AXES) {
    const curve = keys[index].at(-1)?.curve === Curve.step ? Curve.step : Curve.linear;
    keys[index].push({ frame: frames[frames.length - 1], value: roundHalfAway(value[index]), curve });
  }
  return { keys, strained };
}

/** Turns one bone's motion into keys. The rig has all three channels of a kind on a bone, or none. */
export function fitBone(rig: Rig, bone: number, motion: BoneTracks): Fitted[] {
  const rest = rig.bones[bone];
  const fitted = <Value>(
    kind: Channel['kind'],
    source: TakeTrack<Value> | undefined,
    counts: (value: Value, channels: readonly Channel[], near: Vec3) => Vec3,
  ): Fitted[] => {
    const channels = channelsOfKind(rig, bone, kind);
    if (!source || channels.length === 0) return [];
    const described = channels.map((channel) => rig.channels[channel]);
    return [{ channels, ...fitKeys(source, (frame, near) => counts(source.at(frame), described, near), kind) }];
  };
  const from =
    (base: Vec3) =>
    (value: Vec3, channels: readonly Channel[]): Vec3 =>
      vectorOf((axis) => (value[axis] - base[axis]) / channels[axis].step);
  const [undoPre, undoPost] = [invert(rest.pre), invert(rest.post)];
  return [
    ...fitted('move', motion.translation, from(rest.translation)),
    ...fitted('scale', motion.scale, from(rest.scale)),
    ...fitted('rotate', motion.rotation, (rotation, [a, b, c], near) => {
      const turn = multiply(multiply(undoPre, rotation), undoPost);
      return scale(toEuler(turn, [a.axis, b.axis, c.axis], scale(near, RADIANS_PER_COUNT)), 1 / RADIANS_PER_COUNT);
    }),
  ];
}

/** The keys before `frameCount`. A channel that never changes keeps one key, or none if it is at rest. */
export function trackOfKeys(keys: readonly Key[], frameCount: number): Track {
  const [first] = keys;
  if (keys.some(({ value, handles }) => value !== first.value || handles)) {
    return trackFromKeys(keys.filter(({ frame }) => frame < frameCount));
  }
  return first.value === 0 ? EMPTY_TRACK : trackFromKeys([{ ...first, frame: 0 }]);
}
