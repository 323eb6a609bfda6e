import { InputError } from '../../base/errors.ts';
import { axisOf, originOf, type Transform } from '../../base/math/matrix.ts';
import { angleBetween, type Quat, quatDot, slerp } from '../../base/math/quaternion.ts';
import { lerp, range } from '../../base/math/scalar.ts';
import { distance, length, mix, type Vec3 } from '../../base/math/vector.ts';
import { formatCount } from '../../base/text.ts';
import { parentSpace, placeBones, restMatrices } from '../../evaluate/kinematics/forward.ts';
import { frameToTime, intervalCount } from '../../model/sequence/time.ts';
import { Curve, columnsOf } from '../../model/sequence/track.ts';
import { restTransform } from '../../tools/rigging/skeleton.ts';
import type { Player } from '../export/accuracy.ts';
import { float32AtOrBelow, float32Before } from '../export/float32.ts';
import { jumpFrames, type MotionTrack, type Property, type SourceMotion } from '../export/sourceMotion.ts';
import { type Sampler, samplerValue } from './sampler.ts';

/** In metres: the error of a part if every joint above it erred by its whole share, and all in one direction. */
const ERROR_BUDGET = 0.004;
/** In metres: how far flesh, or something held, is taken to reach past the last joint. */
const FLESH = 0.25;
/** In radians. Players take the short way between keys, and some only approximate a slerp. */
const MAX_TURN = Math.PI / 4;
/** Bounds the work on a value that spins thousands of turns in one frame. */
const MAX_KEYS_A_FRAME = 1024;
/** In a whole sequence, so that memory stays bounded. */
const MAX_ADDED_KEYS = 2_000_000;
const CHECKS = [0.2, 0.5, 0.8];

type Value = Transform[Property];

function between(property: Property, from: Value, to: Value, fraction: number): Value {
  return property === 'rotation' ? slerp(from as Quat, to as Quat, fraction) : mix(from as Vec3, to as Vec3, fraction);
}

function gap(property: Property, a: Value, b: Value): number {
  return property === 'rotation' ? angleBetween(a as Quat, b as Quat) : distance(a as Vec3, b as Vec3);
}

/** Each track's share of the budget, in its own unit: radians, export lengths or scale. */
function tolerances({ skeleton: { rig }, tracks }: SourceMotion): number[] {
  const rest = restMatrices(rig);
  const own = rig.bones.map(() => 0);
  for (const { bone } of tracks) own[bone]++;
  const above = rig.bones.map(() => 0);
  for (const [bone, { parent }] of rig.bones.entries()) above[bone] = own[bone] + (above[parent] ?? 0);
  const longestChain = [...above];
  const reach = rig.bones.map(() => FLESH);
  for (const bone of range(rig.bones.length).reverse()) {
    const { parent } = rig.bones[bone];
    if (parent < 0) continue;
    longestChain[parent] = Math.max(longestChain[parent], longestChain[bone]);
    reach[parent] = Math.max(reach[parent], reach[bone] + distance(originOf(rest, bone), originOf(rest, parent)));
  }
  return tracks.map(({ bone, property }) => {
    const share = ERROR_BUDGET / longestChain[bone];
    if (property === 'translation') return share / length(axisOf(...parentSpace(rig, bone, rest), 0));
    return (share / reach[bone]) * (property === 'scale' ? Math.abs(rig.bones[bone].scale[0]) || 1 : 1);
  });
}

interface Outline {
  /** Those between which the track is smooth. */
  readonly frames: readonly number[];
  readonly onlySteps: boolean;
  /** Whether every channel runs straight from each of those frames to the next. */
  readonly straight: boolean;
}

function outline({ sequence, isDense }: SourceMotion, { channels, travels }: MotionTrack): Outline {
  const last = intervalCount(sequence);
  const frames = new Set([0, last]);
  const curves = new Set<number>(travels ? [Curve.smooth] : []);
  for (const channel of channels) {
    const keys = columnsOf(sequence.tracks[channel]);
    if (keys.values.every((value) => value === keys.values[0]) && !keys.handles) continue;
    for (const frame of keys.frames) frames.add(frame);
    for (const curve of keys.curves) curves.add(curve);
  }
  const straight = !curves.has(Curve.smooth) && !curves.has(Curve.bezier);
  const onlySteps = straight && !curves.has(Curve.linear);
  // Where frames have their own durations, the pace changes at every one.
  const everyFrame = (sequence.frameDurations !== null && !onlySteps) || (travels && isDense);
  return { frames: everyFrame ? range(last + 1) : [...frames].sort((a, b) => a - b), onlySteps, straight };
}

interface Sample {
  /** In seconds. */
  readonly time: number;
  readonly value: Value;
  /** See `SourceMotion`. */
  readonly angles: readonly number[];
}

function keyTrack(
  motion: SourceMotion,
  track: MotionTrack,
  tolerance: number,
  onAdded: (keys: number) => void,
): Sampler {
  const { sequence } = motion;
  const { bone, property } = track;
  const { frames, onlySteps, straight } = outline(motion, track);
  const jumps = jumpFrames(sequence, track.channels);
  const shortest = sequence.duration / 1000 / Math.max(intervalCount(sequence), 1) / MAX_KEYS_A_FRAME;
  const keys: Sample[] = [];

  const sample = (time: number, exactMilliseconds = time * 1000): Sample => {
    const angles = property === 'rotation' ? motion.angles(track, exactMilliseconds) : [];
    return { time, value: motion.local(bone, exactMilliseconds)[property], angles };
  };
  const piecesNeeded = (from: Sample, to: Sample): number => {
    let turn = 0;
    let interplay = 0;
    for (let index = 0; index < from.angles.length; index++) {
      const change = Math.abs(to.angles[index] - from.angles[index]);
      interplay += turn * change;
      turn += change;
    }
    if (turn > MAX_TURN) return Math.ceil(turn / MAX_TURN);
    // Straight channels stray from a slerp by about an eighth of their changes' products, so most need no check.
    if (straight && interplay / 7 < tolerance) return 1;
    let error = 0;
    for (const fraction of CHECKS) {
      const wanted = motion.local(bone, 1000 * lerp(from.time, to.time, fraction))[property];
      error = Math.max(error, gap(property, wanted, between(property, from.value, to.value, fraction)));
    }
    // The error of a chord falls with the square of its length.
    return Math.ceil(Math.sqrt(error / tolerance));
  };
  const extendTo = (to: Sample, refine: boolean): void => {
    const from = keys[keys.length - 1];
    if (to.time <= from.time) return;
    const pieces = refine ? Math.min(piecesNeeded(from, to), Math.floor((to.time - from.time) / shortest)) : 1;
    if (pieces > 1) onAdded(pieces - 1);
    for (let piece = 1; piece < pieces; piece++) {
      const time = Math.fround(lerp(from.time, to.time, piece / pieces));
      if (time < to.time) extendTo(sample(time), true);
    }
    if (pieces > 1 && keys[keys.length - 1] !== from) extendTo(to, true);
    else keys.push(to);
  };

  keys.push(sample(0));
  for (const frame of frames.slice(1)) {
    const time = frameToTime(sequence, frame);
    const isJump = jumps.has(frame);
    const stored = isJump ? float32AtOrBelow(time / 1000) : Math.fround(time / 1000);
    if (isJump && !onlySteps) extendTo(sample(float32Before(stored)), true);
    extendTo(isJump || time === sequence.duration ? sample(stored, time) : sample(stored), !isJump && !onlySteps);
  }
  // A single frame is held for the sequence's duration.
  if (frames.length === 1) extendTo(sample(Math.fround(sequence.duration / 1000)), false);

  const values = keys.map(({ value }) => value);
  return {
    bone,
    property,
    keys: {
      interpolation: onlySteps && jumps.size > 0 ? 'step' : 'linear',
      times: Float32Array.from(keys, ({ time }) => time),
      values: new Float32Array((property === 'rotation' ? inOneHemisphere(values as Quat[]) : values).flat()),
    },
  };
}

/** Negates each rotation that points away from the one before it. */
function inOneHemisphere(rotations: Quat[]): Quat[] {
  for (let index = 1; index < rotations.length; index++) {
    const [x, y, z, w] = rotations[index];
    if (quatDot(rotations[index - 1], rotations[index]) < 0) rotations[index] = [-x, -y, -z, -w];
  }
  return rotations;
}

/** The sequence's own keys, and as many between them as a player needs in order to follow the smooth pose. */
export function adaptiveKeys(motion: SourceMotion, onProgress: (fraction: number) => void): Sampler[] {
  let added = 0;
  const onAdded = (keys: number): void => {
    added += keys;
    if (added <= MAX_ADDED_KEYS) return;
    throw new InputError(
      `"${motion.sequence.name}" cannot be exported: following its motion would take more added keys than the limit of ${formatCount(MAX_ADDED_KEYS)}.`,
    );
  };
  return tolerances(motion).map((tolerance, index) => {
    onProgress(index / motion.tracks.length);
    return keyTrack(motion, motion.tracks[index], tolerance, onAdded);
  });
}

/** Plays keys by glTF's rules. */
export function keyPlayer({ skeleton: { rig } }: SourceMotion, samplers: readonly Sampler[]): Player {
  const pose = rig.bones.map((bone): Record<Property, Value> => ({ ...restTransform(bone) }));
  return (time, out) => {
    for (const sampler of samplers) pose[sampler.bone][sampler.property] = samplerValue(sampler, time / 1000);
    placeBones(rig, (bone) => pose[bone] as Transform, out);
  };
}
