import type { Transform } from '../base/math/matrix.ts';
import { IDENTITY, invert, multiply, normalizeQuat, type Quat, rotate, slerp } from '../base/math/quaternion.ts';
import { AXES, scale, subtract, vectorAt, ZERO } from '../base/math/vector.ts';
import { MOTION_REFERENCES, type MotionReference } from '../runtime/clip/format.ts';
import type { Grid } from '../runtime/clip/grid.ts';
import { chainMotion, createMotion, type Motion } from '../runtime/clip/motion.ts';
import type { RootMotionInfo } from '../runtime/clip/motionTrack.ts';
import type { Skeleton } from '../runtime/clip/skeleton.ts';
import { alignHemispheres, checkSamples } from './bake.ts';
import { type CheckedKeys, checkCurve, evaluateCurve, quatAt } from './curve.ts';
import { BuildError } from './refusal.ts';
import type { ClipSource, RootMotionSource } from './source.ts';

/** A translation and a rotation for each sample. */
export interface RigidSamples {
  readonly translations: Float32Array;
  readonly rotations: Float32Array;
}

type Rigid = Omit<Transform, 'scale'>;

const ITEM = 'the root motion';

export function checkRootMotion({ skeleton, rootMotion, additive = 'none' }: ClipSource): RootMotionInfo | null {
  if (!rootMotion) return null;
  const { axes = [], turn = 'none', reference = 'rest', rotationReference = reference } = rootMotion;
  const refuse = (cause: string): never => {
    throw new BuildError('rootMotion', ITEM, cause);
  };
  const bone = skeleton.findBone(rootMotion.bone);
  if (bone < 0) refuse(`the skeleton has no bone ${JSON.stringify(rootMotion.bone)}.`);
  if (additive !== 'none') refuse('an additive clip cannot have any.');
  if (!axes.every((axis) => AXES.includes(axis))) refuse('its axes must be 0, 1 or 2.');
  if (!['none', 'all', ...AXES].includes(turn)) refuse('its turn must be "none", "all", 0, 1 or 2.');
  if (axes.length === 0 && turn === 'none') refuse('it needs an axis or a turn.');
  if (![reference, rotationReference].every((name) => MOTION_REFERENCES.includes(name))) {
    refuse('its reference must be "rest", "first" or "origin".');
  }
  const removeDrift = Boolean(rootMotion.removeDrift);
  return { bone, axes, turn, translationReference: reference, rotationReference, removeDrift };
}

function turnOf(rotation: Quat, turn: RootMotionInfo['turn']): Quat {
  if (turn === 'all') return normalizeQuat(rotation);
  if (turn === 'none' || (rotation[turn] === 0 && rotation[3] === 0)) return IDENTITY;
  const [x, y, z] = AXES.map((axis) => (axis === turn ? rotation[axis] : 0));
  return normalizeQuat([x, y, z, rotation[3]]);
}

/** Splits a bone's curves into the character's motion and what the bone keeps. Nothing is rounded until it is stored. */
export function extractMotion(
  skeleton: Skeleton,
  info: RootMotionInfo,
  grid: Grid,
  curves: readonly CheckedKeys[],
  given?: RootMotionSource['motion'],
): { motion: RigidSamples; kept: RigidSamples } {
  const value = new Float64Array(4);
  const rigidAt = ([position, facing]: readonly CheckedKeys[], sample: number): Rigid => {
    evaluateCurve(position, grid.timeOf(sample), value);
    const translation = vectorAt(value, 0);
    evaluateCurve(facing, grid.timeOf(sample), value);
    return { translation, rotation: quatAt(value, 0) };
  };
  const boneAt = (sample: number): Rigid => rigidAt(curves, sample);
  const known = given && [checkCurve(given.translation, 3, ITEM), checkCurve(given.rotation, 4, ITEM)];
  const references: Record<MotionReference, Rigid> = {
    rest: skeleton.getRest(info.bone),
    first: boneAt(0),
    origin: { translation: ZERO, rotation: IDENTITY },
  };
  const motionAt = (sample: number, bone = boneAt(sample)): Rigid => {
    if (known) return rigidAt(known, sample);
    const offset = subtract(bone.translation, references[info.translationReference].translation);
    const [x, y, z] = AXES.map((axis) => (info.axes.includes(axis) ? offset[axis] : 0));
    const turn = multiply(bone.rotation, invert(references[info.rotationReference].rotation));
    return { translation: [x, y, z], rotation: turnOf(turn, info.turn) };
  };
  const [first, last] = [0, grid.count - 1].map((sample) => motionAt(sample));
  const drift = subtract(last.translation, first.translation);
  const turnBack = multiply(first.rotation, invert(last.rotation));

  const allocate = (): RigidSamples => ({
    translations: new Float32Array(grid.count * 3),
    rotations: new Float32Array(grid.count * 4),
  });
  const [motion, kept] = [allocate(), allocate()];
  for (let sample = 0; sample < grid.count; sample++) {
    const bone = boneAt(sample);
    let { translation, rotation } = motionAt(sample, bone);
    kept.translations.set(rotate(invert(rotation), subtract(bone.translation, translation)), sample * 3);
    kept.rotations.set(normalizeQuat(multiply(invert(rotation), bone.rotation)), sample * 4);
    if (info.removeDrift && sample > 0) {
      const along = grid.timeOf(sample) / grid.duration;
      translation = subtract(translation, scale(drift, along));
      rotation = normalizeQuat(multiply(slerp(IDENTITY, turnBack, along), rotation));
    }
    motion.translations.set(translation, sample * 3);
    motion.rotations.set(rotation, sample * 4);
  }
  for (const { translations, rotations } of [motion, kept]) {
    checkSamples(translations, 3, ITEM);
    alignHemispheres(rotations);
  }
  return { motion, kept };
}

/** The start of the root-motion section: the settings and the move over a whole period. Then the two end samples. */
export function motionHeader(info: RootMotionInfo, motion: RigidSamples): [Uint32Array, Motion, Motion, Motion] {
  const { bone, axes, turn } = info;
  const settings = Uint32Array.of(
    bone,
    axes.reduce((bits: number, axis) => bits | (1 << axis), 0),
    turn === 'none' ? 0 : turn === 'all' ? 2 : 1,
    typeof turn === 'number' ? turn : 0,
    MOTION_REFERENCES.indexOf(info.translationReference),
    MOTION_REFERENCES.indexOf(info.rotationReference),
    Number(info.removeDrift),
  );
  const [first, last] = [0, motion.rotations.length / 4 - 1].map((sample) =>
    Float32Array.of(...vectorAt(motion.translations, sample * 3), ...quatAt(motion.rotations, sample * 4)),
  );
  const period = createMotion();
  chainMotion(first, -1, last, period);
  checkSamples(period.subarray(0, 3), 3, ITEM);
  return [settings, period, first, last];
}
