import { InputError } from '../../base/errors.ts';
import { axisOf } from '../../base/math/matrix.ts';
import { AXES, type Axis, normalize } from '../../base/math/vector.ts';
import { parentSpace, restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { lineage } from '../../model/rig/structure.ts';
import type { RootMotionSettings, Sequence } from '../../model/sequence/sequence.ts';
import { figureSkeleton } from './skeleton.ts';

/** Of the axes along which an exported bone moves, the one nearest to straight up. */
export function upAxis(rig: Rig, bone: number): Axis {
  const { parent } = rig.bones[bone];
  if (rig.look.kind === 'mannequin' || (parent < 0 && rig.look.kind !== 'model')) return 1;
  const space = parentSpace(rig, bone, restMatrices(rig));
  const rise = (axis: Axis): number => Math.abs(normalize(axisOf(...space, axis))[1]);
  return AXES.reduce((best, axis) => (rise(axis) > rise(best) ? axis : best));
}

/** What a sequence's own settings start from: a bone's travel over the floor, with its rise, fall and turns in the pose. */
export function defaultRootMotion(rig: Rig, bone: number = rig.body): RootMotionSettings {
  return { bone, axes: AXES.filter((axis) => axis !== upAxis(rig, bone)), turn: 'none', reference: 'rest' };
}

export function rootMotionOf(sequence: Sequence): RootMotionSettings {
  return sequence.rootMotion ?? defaultRootMotion(sequence.rig);
}

/** Null goes back to the default. */
export function setRootMotion(sequence: Sequence, rootMotion: RootMotionSettings | null): Sequence {
  if (rootMotion?.axes.length === 0 && rootMotion.turn === 'none') {
    throw new InputError('Root motion needs at least one axis, or a turn.');
  }
  return { ...sequence, rootMotion };
}

/** Whether moving a bone moves the whole figure. */
export function carriesFigure(rig: Rig, bone: number): boolean {
  const carries = (part: number): boolean => lineage(rig, part).includes(bone);
  return carries(rig.body) || (rig.limbs.length > 0 && rig.limbs.every(({ root }) => carries(root)));
}

/** The figure's bone that takes the path in an export with root motion that adds no root, such as a built clip. */
export function travelBone({ rig, rootMotion }: Sequence): number {
  if (!rootMotion) return figureSkeleton(rig).carrier;
  return carriesFigure(rig, rootMotion.bone) ? rootMotion.bone : rig.body;
}
