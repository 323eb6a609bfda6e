import { createMatrices, type Matrices, premultiply, type Transform, writeTransform } from '../../base/math/matrix.ts';
import { IDENTITY, invert, multiply, normalizeQuat, rotate } from '../../base/math/quaternion.ts';
import { add, scale, ZERO } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { localTransform, stageMatrix } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';

/**
 * The axes and units of a rig's GLB and built skeleton. They are the stage's, except that an imported model keeps its
 * own, so that what is exported still fits the user's mesh.
 */
export interface ExportSpace {
  readonly metresPerUnit: number;
  /** For each bone, in its parent's space. */
  readonly rest: readonly Transform[];
  /** A bone's local transform in the rig's space, as the exported one. */
  readonly convert: (bone: number, local: Transform) => Transform;
  /** Turns the exported bones' model matrices, in the rig's order, into what `poseMatrices` gives. */
  readonly toStage: (matrices: Matrices) => void;
}

type Conversion = Omit<ExportSpace, 'rest'>;

function ownSpace(rig: Rig): Conversion {
  return {
    metresPerUnit: rig.stage.metresPerUnit,
    convert: (_, local) => local,
    toStage: (matrices) => {
      for (let bone = 0; bone < rig.bones.length; bone++) premultiply(matrices, bone, stageMatrix(rig), 0);
    },
  };
}

function stageSpace(rig: Rig): Conversion {
  const { rotation: toStageAxes, metresPerUnit: size, offset } = rig.stage;
  // The mannequin's bones take the stage's axes too, so that every one of them rests unturned.
  const boneAxes = rig.look.kind === 'mannequin' ? toStageAxes : IDENTITY;
  const fromBoneAxes = invert(boneAxes);
  const scratch = createMatrices(1);
  return {
    metresPerUnit: 1,
    convert: (bone, local) => {
      const isRoot = rig.bones[bone].parent < 0;
      if (!isRoot && boneAxes === IDENTITY) {
        return { translation: scale(local.translation, size), rotation: local.rotation, scale: local.scale };
      }
      const outer = isRoot ? toStageAxes : boneAxes;
      return {
        translation: add(scale(rotate(outer, local.translation), size), isRoot ? offset : ZERO),
        rotation: normalizeQuat(multiply(multiply(outer, local.rotation), fromBoneAxes)),
        scale: local.scale,
      };
    },
    toStage: (matrices) => {
      for (let bone = 0; bone < rig.bones.length; bone++) {
        writeTransform(scratch, 0, { translation: ZERO, rotation: boneAxes, scale: [size, size, size] });
        premultiply(scratch, 0, matrices, bone);
        matrices.set(scratch, bone * scratch.length);
      }
    },
  };
}

export const exportSpace = memoize((rig: Rig): ExportSpace => {
  const conversion = rig.look.kind === 'model' ? ownSpace(rig) : stageSpace(rig);
  const atRest = new Float64Array(rig.channels.length);
  return {
    ...conversion,
    rest: rig.bones.map((_, bone) => conversion.convert(bone, localTransform(rig, bone, atRest))),
  };
});
