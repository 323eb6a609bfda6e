import { createMatrices, MATRIX_SIZE, type Matrices, premultiply } from '../../base/math/matrix.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { stageMatrix } from '../kinematics/forward.ts';
import { evaluateRot } from './evaluate.ts';
import { rotFromSequence } from './fromSequence.ts';
import { MATRIX_ONE, placeParts } from './integerFigure.ts';

/** Like `poseMatrices`, but from MANEDIT's integer matrices: how the saved file would look there after `elapsed` ms. */
export function maneditMatrices(
  sequence: Sequence,
  elapsed: number,
  out: Matrices = createMatrices(CLASSIC_RIG.bones.length),
): Matrices {
  const { joints, pose } = evaluateRot(rotFromSequence(sequence), Math.floor(elapsed));
  for (const [bone, { matrix, origin }] of placeParts(joints, pose[1]).entries()) {
    const at = bone * MATRIX_SIZE;
    for (const [index, element] of matrix.entries())
      out[at + (index % 3) * 4 + Math.floor(index / 3)] = element / MATRIX_ONE;
    out.set([...origin, 1], at + 12);
    premultiply(out, bone, stageMatrix(CLASSIC_RIG), 0);
  }
  return out;
}
