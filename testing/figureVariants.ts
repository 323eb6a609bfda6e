import { orientationOf } from '@manikin/shared/base/math/matrix';
import { fromAxisAngle, IDENTITY, invert, multiply, type Quat } from '@manikin/shared/base/math/quaternion';
import { range } from '@manikin/shared/base/math/scalar';
import { FORWARD, LEFT, UP, ZERO } from '@manikin/shared/base/math/vector';
import { parentSpace, restMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { limbsOfKind } from '@manikin/shared/model/rig/limb';
import type { Bone, Rig } from '@manikin/shared/model/rig/rig';
import { NO_SKIN } from '@manikin/shared/model/rig/skin';
import { childrenOf } from '@manikin/shared/model/rig/structure';
import { restBone } from '@manikin/shared/tools/rigging/skeleton';
import type { Figure } from '@manikin/shared/tools/rigging/standRig';

// The same figure as other programs, and other authors, might have saved it.

export interface Variant {
  readonly figure: Figure;
  /** For each of its bones, the original's, or −1. */
  readonly sources: readonly number[];
}

type Change = (variant: Variant, read: Rig) => Variant;

function withBones({ figure, sources }: Variant, change: (bone: Bone, index: number) => Partial<Bone>): Variant {
  const bones = figure.bare.bones.map((bone, index) => ({ ...bone, ...change(bone, index) }));
  return { figure: { ...figure, bare: { ...figure.bare, bones } }, sources };
}

/** `order` lists the old bones, with −1 for `root`, which then carries them all. */
function rebuilt({ figure, sources }: Variant, order: readonly number[], root?: Bone): Variant {
  const { bare, joints, skin, takes } = figure;
  const place = (bone: number): number => order.indexOf(bone);
  const bones = order.map((old) =>
    root && old < 0 ? root : { ...bare.bones[old], parent: place(bare.bones[old].parent) },
  );
  return {
    figure: {
      bare: { ...bare, bones, body: place(bare.body) },
      joints: joints.map(place),
      skin: { ...skin, bones: skin.bones.map(place) },
      takes: takes.map((take) => ({ ...take, bones: order.map((old) => take.bones[old]) })),
    },
    sources: order.map((old) => sources[old] ?? -1),
  };
}

function carried(rotation: Quat, size = 1): Change {
  const root = restBone('World', -1, { translation: ZERO, rotation, scale: [size, size, size] });
  return (variant) => rebuilt(variant, [-1, ...range(variant.sources.length)], root);
}

const turn = (axis: typeof UP, degrees: number): Quat => fromAxisAngle(axis, (degrees * Math.PI) / 180);

function armsLowered(degrees: number): Change {
  return (variant, read) =>
    withBones(variant, ({ pre }, index) => {
      const arm = limbsOfKind(read, 'arm').find(({ bones }) => bones[0] === variant.sources[index]);
      if (!arm) return {};
      const outer = orientationOf(...parentSpace(read, arm.bones[0], restMatrices(read)));
      return {
        pre: [invert(outer), turn(FORWARD, arm.side === 'left' ? -degrees : degrees), outer, pre].reduce(multiply),
      };
    });
}

export const CHANGES = {
  nameless: (variant) => withBones(variant, (_, index) => ({ name: `Node ${index}` })),
  shuffled(variant): Variant {
    const { bones } = variant.figure.bare;
    const names = bones
      .map(({ name }, index) => ({ name, rank: Math.sin(1 + 37 * index) }))
      .sort((a, b) => a.rank - b.rank);
    return withBones(variant, (_, index) => ({ name: names[index].name }));
  },
  reordered(variant): Variant {
    const { bones } = variant.figure.bare;
    const order = range(bones.length).filter((bone) => bones[bone].parent < 0);
    for (const bone of order) order.push(...childrenOf(bones)[bone].toReversed());
    return rebuilt(variant, order);
  },
  backward: carried(turn(UP, 180)),
  sideways: carried(turn(UP, 90)),
  askew: carried(turn(UP, -125)),
  zUp: carried(turn(LEFT, 90)),
  rescaled: carried(IDENTITY, 37),
  aPose: armsLowered(45),
  armsRaised: armsLowered(-30),
  still: ({ figure, sources }) => ({ figure: { ...figure, takes: [] }, sources }),
  skinless: ({ figure, sources }) => ({ figure: { ...figure, skin: NO_SKIN }, sources }),
} satisfies Record<string, Change>;

/** @param read The figure as it is read, with the same bones. */
export function variantOf(figure: Figure, read: Rig, changes: readonly (keyof typeof CHANGES)[]): Variant {
  const start: Variant = { figure, sources: range(figure.bare.bones.length) };
  return changes.reduce((variant, name) => (CHANGES[name] as Change)(variant, read), start);
}
