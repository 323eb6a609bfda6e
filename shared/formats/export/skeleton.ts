import { originOf, pointInside } from '../../base/math/matrix.ts';
import { IDENTITY } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { length, ONE, subtract, ZERO } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { standingHeight } from '../../evaluate/boneShapes.ts';
import { parentSpace, restMatrices } from '../../evaluate/kinematics/forward.ts';
import { skinJoints } from '../../model/rig/model.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { commonAncestor, lineage } from '../../model/rig/structure.ts';
import { ownRootOf } from '../../tools/path/ownRoot.ts';
import { bareRig, restBone } from '../../tools/rigging/skeleton.ts';
import { exportSpace } from './space.ts';

/** As a share of the figure's height. A model's origin this near the floor under the figure serves for an added root. */
const NEAR_ORIGIN = 0.05;

/** The bones of an exported file. Bone numbers here are its own. */
export interface ExportSkeleton {
  /** The bones at rest in export space, with no channels. Its stage placement leads from there to the stage. */
  readonly rig: Rig;
  /** For each bone, the figure's, or −1 for a root that the export adds. */
  readonly figureBones: readonly number[];
  /** The top joint that takes root motion, or −1 if there is none. */
  readonly root: number;
  /** The lowest bone that holds the whole figure and is no part of it, such as the root or an armature. −1 for none. */
  readonly base: number;
  /** The bone that takes the path: the root, or else the topmost of the figure that carries the body. */
  readonly carrier: number;
}

/** The joints that have no joint above them. Without a skin, every bone is a joint. */
const topJoints = memoize((rig: Rig): number[] => {
  const skinned = rig.look.kind === 'model' ? skinJoints(rig.look.model) : new Set<number>();
  const isJoint = (bone: number): boolean => skinned.size === 0 || skinned.has(bone);
  return range(rig.bones.length).filter((bone) => lineage(rig, bone).findLast(isJoint) === bone);
});

/** The only top joint, if it lies on the floor and is no part of the body. Else −1. */
function ownTopRoot(rig: Rig): number {
  const [top, ...others] = topJoints(rig);
  return others.length === 0 && lineage(rig, ownRootOf(rig)).includes(top) ? top : -1;
}

/** The figure's own bones. */
export const figureSkeleton = memoize((figure: Rig): ExportSkeleton => {
  const { rest } = exportSpace(figure);
  const bones = figure.bones.map(({ name, parent }, bone) => restBone(name, parent, rest[bone]));
  const bare = bareRig(figure.name, bones, { kind: 'bones' });
  const root = ownTopRoot(figure);
  const parents = topJoints(figure).map((bone) => bones[bone].parent);
  const base = root >= 0 ? root : commonAncestor(figure, parents);
  return {
    rig: figure.look.kind === 'model' ? { ...bare, stage: figure.stage } : bare,
    figureBones: range(bones.length),
    root,
    base,
    carrier: root >= 0 ? root : (lineage(figure, figure.body).find((bone) => bones[bone].parent === base) ?? base + 1),
  };
});

/** Some engines ignore letter case in bones' names. */
function freeRootName({ bones }: Rig): string {
  const taken = new Set(bones.map(({ name }) => name.toLowerCase()));
  const isFree = (name: string): boolean => !taken.has(name.toLowerCase());
  return ['Root', 'RootMotion', ...bones.map((_, copy) => `RootMotion${copy + 2}`)].find(isFree) ?? 'Root';
}

/** The figure's bones under a root for root motion: its own, or one added on the floor. */
export const rootedSkeleton = memoize((figure: Rig): ExportSkeleton => {
  const plain = figureSkeleton(figure);
  if (plain.root >= 0) return plain;
  const { rig, base } = plain;
  const adopted = new Set(
    topJoints(figure).flatMap((top) => lineage(rig, top).filter((bone) => rig.bones[bone].parent === base)),
  );
  const root = Math.min(...adopted);
  const space = parentSpace(rig, root, restMatrices(rig));
  const isNear = length(originOf(...space)) < NEAR_ORIGIN * standingHeight(figure);
  const translation = isNear ? ZERO : pointInside(...space, ZERO);
  const bones = rig.bones.map((bone, index) =>
    adopted.has(index)
      ? { ...bone, parent: root, translation: subtract(bone.translation, translation) }
      : { ...bone, parent: bone.parent < root ? bone.parent : bone.parent + 1 },
  );
  const added = restBone(freeRootName(rig), base, { translation, rotation: IDENTITY, scale: ONE });
  return {
    rig: { ...rig, bones: bones.toSpliced(root, 0, added) },
    figureBones: plain.figureBones.toSpliced(root, 0, -1),
    root,
    base: root,
    carrier: root,
  };
});
