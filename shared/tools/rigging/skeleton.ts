import { type Matrices, originOf, type Transform } from '../../base/math/matrix.ts';
import { IDENTITY, multiply } from '../../base/math/quaternion.ts';
import { AXES, distance, type Vec3, ZERO } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { Bone, Rig, RigLook } from '../../model/rig/rig.ts';
import { lineage } from '../../model/rig/structure.ts';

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

export const childrenOf = memoize((bones: readonly Bone[]): readonly (readonly number[])[] => {
  const children = bones.map((): number[] => []);
  for (const [bone, { parent }] of bones.entries()) children[parent]?.push(bone);
  return children;
});

export function origins(rig: Rig, matrices: Matrices): Vec3[] {
  return rig.bones.map((_, bone) => originOf(matrices, bone));
}

export const restOrigins = memoize((rig: Rig): readonly Vec3[] => origins(rig, restMatrices(rig)));

/** The lowest bone that is, or is above, each of these. −1 if they have different roots. */
export function commonAncestor(rig: Rig, bones: readonly number[]): number {
  const lines = bones.map((bone) => lineage(rig, bone));
  return lines[0]?.find((bone) => lines.every((line) => line.includes(bone))) ?? -1;
}

/** For each bone, the child that leads farthest, or −1, and the length of that path. */
export const longestPaths = memoize((rig: Rig): readonly { readonly next: number; readonly length: number }[] => {
  const at = restOrigins(rig);
  const paths = rig.bones.map(() => ({ next: -1, length: 0 }));
  for (let bone = rig.bones.length - 1; bone >= 0; bone--) {
    const { parent } = rig.bones[bone];
    if (parent < 0) continue;
    const length = paths[bone].length + distance(at[bone], at[parent]);
    if (length >= paths[parent].length) paths[parent] = { next: bone, length };
  }
  return paths;
});

/** A bone and its longest path down to a leaf. */
export function chainFrom(rig: Rig, first: number): number[] {
  const chain: number[] = [];
  for (let bone = first; bone >= 0; bone = longestPaths(rig)[bone].next) chain.push(bone);
  return chain;
}

/** The longest side of the box around some points. */
export function sizeOf(points: readonly Vec3[]): number {
  const sides = AXES.map((axis) => points.map((point) => point[axis]));
  return Math.max(0, ...sides.map((side) => Math.max(...side) - Math.min(...side)));
}
