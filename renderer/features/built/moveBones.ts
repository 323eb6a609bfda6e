import { createMatrices, type Matrices, premultiply, writeTransform } from '@manikin/shared/base/math/matrix';
import type { Placement } from '@manikin/shared/base/math/placement';
import { fromAxisAngle } from '@manikin/shared/base/math/quaternion';
import { ONE, UP } from '@manikin/shared/base/math/vector';

const moveMatrix = createMatrices(1);

/** Moves some bones' stage matrices over the floor. */
export function moveBones(matrices: Matrices, bones: readonly number[], { x, z, heading }: Placement): void {
  writeTransform(moveMatrix, 0, { translation: [x, 0, z], rotation: fromAxisAngle(UP, heading), scale: ONE });
  for (const bone of bones) premultiply(matrices, bone, moveMatrix, 0);
}
