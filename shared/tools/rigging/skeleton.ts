import type { Transform } from '../../base/math/matrix.ts';
import { IDENTITY, multiply } from '../../base/math/quaternion.ts';
import { ZERO } from '../../base/math/vector.ts';
import type { Bone, Rig, RigLook } from '../../model/rig/rig.ts';

export function restBone(name: string, parent: number, { translation, rotation, scale }: Transform): Bone {
  return { name, parent, translation, pre: rotation, post: IDENTITY, scale };
}

export function restTransform({ translation, pre, post, scale }: Bone): Transform {
  return { translation, rotation: multiply(pre, post), scale };
}

/** Bones as a file gives them: no channels yet, and stage space the same as the file's. */
export function bareRig(name: string, bones: readonly Bone[], look: RigLook): Rig {
  const stage = { rotation: IDENTITY, metresPerUnit: 1, offset: ZERO };
  return { id: '', name, bones, channels: [], mirror: [], limbs: [], body: 0, millimetresPerCount: 0.1, stage, look };
}
