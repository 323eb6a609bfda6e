import { InputError } from '../../base/errors.ts';
import { chainFrom } from '../../evaluate/kinematics/longestBranches.ts';
import { isFrontLeg, rolesOf } from '../../evaluate/kinematics/roles.ts';
import { bonesToEnd, hasEndBone, isDetached, limbsOfKind } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import type { Skin } from '../../model/rig/skin.ts';
import { limbOf, lineage, oppositeBone, subtree } from '../../model/rig/structure.ts';
import { branchOf } from '../anatomy/branches.ts';
import { buildLimb } from '../anatomy/buildLimb.ts';
import { armBones, flexibleBones, type LimbBones, legBones } from '../anatomy/chains.ts';
import { soleOf } from '../anatomy/soles.ts';
import { best, pathLength, surveyOf } from '../anatomy/survey.ts';

// Corrections to a rig's limbs. Each gives the whole new list, in which the other side has had the same done to it.

/** A place in a limb: its clavicle, one of its bending bones by index, or its foot or hand. */
export type Slot = 'root' | number | 'end';

export function boneInSlot(limb: Limb, slot: Slot): number | undefined {
  if (slot === 'root') return limb.root === limb.bones[0] ? undefined : limb.root;
  if (slot === 'end') return hasEndBone(limb) ? limb.end : undefined;
  return limb.bones[slot];
}

function carries(rig: Rig, above: number, below: number): boolean {
  return lineage(rig, below).slice(1).includes(above);
}

function built(rig: Rig, skin: Skin, kind: Limb['kind'], bones: LimbBones, isFront = false): Limb {
  const limb = buildLimb(surveyOf(rig, { skin }), kind, bones, isFront);
  return kind === 'leg' ? { ...limb, contacts: soleOf(rig, skin, limb, limbsOfKind(rig, 'leg').length > 2) } : limb;
}

/** A limb with its bend and its sole measured again. */
export function refitted(rig: Rig, skin: Skin, limb: Limb): Limb {
  return { ...built(rig, skin, limb.kind, limb, isFrontLeg(rig, limb)), followers: limb.followers };
}

function opposite(rig: Rig, limb: LimbBones): LimbBones | undefined {
  const [root, end, ...bones] = [limb.root, limb.end, ...limb.bones].map((bone) => oppositeBone(rig, bone));
  const isChain = bones.every(
    (bone, index) => bone !== limb.bones[index] && (index === 0 || carries(rig, bones[index - 1], bone)),
  );
  if (!isChain) return undefined;
  return {
    root: carries(rig, root, bones[0]) && root !== limb.root ? root : bones[0],
    bones,
    end: end === limb.end ? bones[bones.length - 1] : end,
  };
}

export function partnerOf(rig: Rig, limb: Limb): Limb | undefined {
  return rig.limbs.find((other) => other !== limb && other.bones[0] === oppositeBone(rig, limb.bones[0]));
}

export function withoutLimb(rig: Rig, limb: Limb | undefined): Limb[] {
  return rig.limbs.filter((each) => !limb || (each !== limb && each !== partnerOf(rig, limb)));
}

/** Puts a limb of these bones in place of `old`, and of any limb that had one of them. */
export function withLimb(rig: Rig, skin: Skin, old: Limb | undefined, kind: Limb['kind'], bones: LimbBones): Limb[] {
  const isFront = old !== undefined && isFrontLeg(rig, old);
  const added = [bones, opposite(rig, bones)].flatMap((each) => (each ? [built(rig, skin, kind, each, isFront)] : []));
  const taken = new Set(added.flatMap(bonesToEnd));
  return [...withoutLimb(rig, old).filter((limb) => !bonesToEnd(limb).some((bone) => taken.has(bone))), ...added];
}

/** Changes one limb, and its partner in the same way. */
export function withBothChanged(rig: Rig, limb: Limb, change: (limb: Limb) => Limb): Limb[] {
  return rig.limbs.map((each) => (each === limb || each === partnerOf(rig, limb) ? change(each) : each));
}

function refuseTrunk(rig: Rig, bone: number): void {
  const { pelvis, chest } = rolesOf(rig);
  const holdsOthers = rig.limbs.some((limb) => carries(rig, bone, limb.root) && limbOf(rig, bone) === undefined);
  if (
    bone === rig.body ||
    carries(rig, bone, rig.body) ||
    (holdsOthers && (lineage(rig, chest).includes(bone) || bone === pelvis))
  ) {
    throw new InputError(`"${rig.bones[bone].name}" carries the body, so it cannot be part of a limb.`);
  }
}

/** The top of the line of bones on one side that a bone is in. For a bone with no partner, where the line last forks. */
function topOf(rig: Rig, bone: number): number {
  const isAlone = (each: number): boolean =>
    rig.bones.filter(({ parent }) => parent === rig.bones[each].parent).length === 1;
  const isSided = (each: number): boolean => each >= 0 && oppositeBone(rig, each) !== each;
  const continues = (each: number): boolean =>
    rig.bones[each].parent > rig.body &&
    (isSided(bone) ? isSided(rig.bones[each].parent) && !holdsSeveral(rig.bones[each].parent) : isAlone(each));
  const holdsSeveral = (each: number): boolean => rig.limbs.some((limb) => carries(rig, each, limb.root));
  return lineage(rig, bone).find((each) => !continues(each)) ?? bone;
}

/** The bones of a new limb that runs through a bone, as they would be read. */
function bonesThrough(rig: Rig, skin: Skin, kind: Limb['kind'], bone: number): LimbBones {
  const survey = surveyOf(rig, { skin });
  const lengthTo = (leaf: number): number =>
    pathLength([survey.tips[leaf], ...lineage(rig, leaf).map((each) => survey.at[each])]);
  const line = lineage(rig, best(subtree(rig, bone), lengthTo) ?? bone);
  const path = line.slice(0, line.indexOf(topOf(rig, bone)) + 1).reverse();
  if (kind === 'wing' || kind === 'tail') return flexibleBones(path);
  return (kind === 'leg' ? legBones : armBones)(survey, branchOf(survey, path));
}

/** Puts a bone in a chain at an index. Bones above and below it stay where they still lie in line with it. */
function chainWith(rig: Rig, { root, bones, end }: LimbBones, index: number, bone: number): LimbBones {
  const upper = bones.slice(0, index).filter((each) => carries(rig, each, bone));
  const lower = bones.slice(index + 1).filter((each) => carries(rig, bone, each));
  const onward = chainFrom(rig, bone).slice(1);
  // A chain that was moved down a bone keeps its length if it can.
  const chain = [
    ...upper,
    bone,
    ...(lower.length > 0 ? lower : onward.slice(0, Math.max(0, bones.length - index - 1))),
  ];
  const last = chain[chain.length - 1];
  const keepsEnd = !bones.includes(end) && !chain.includes(end) && !carries(rig, end, last);
  const next = bones.includes(end) ? last : (chainFrom(rig, last)[1] ?? last);
  return {
    root: root !== bones[0] && carries(rig, root, chain[0]) ? root : chain[0],
    bones: chain,
    end: keepsEnd ? end : next,
  };
}

/**
 * Puts a bone in a slot of a limb, or of a new limb. The other slots follow where they no longer fit.
 * @throws InputError for a bone that cannot be there.
 */
export function withBoneInSlot(
  rig: Rig,
  skin: Skin,
  kind: Limb['kind'],
  old: Limb | undefined,
  slot: Slot,
  bone: number,
): Limb[] {
  refuseTrunk(rig, bone);
  const top = old && topOf(rig, old.bones[0]);
  const isInLine = top !== undefined && lineage(rig, bone).includes(top);
  let limb: LimbBones = old && (isInLine || slot === 'end') ? old : bonesThrough(rig, skin, kind, bone);
  // An IK foot stays while the leg above it is chosen again.
  if (old && limb !== old && isDetached(old))
    limb = {
      ...limb,
      bones: limb.bones.length > 1 ? limb.bones : [...new Set([...limb.bones, limb.end])],
      end: old.end,
    };

  if (slot === 'root') {
    limb = carries(rig, bone, limb.bones[0])
      ? { ...limb, root: bone }
      : { ...chainWith(rig, limb, 0, chainFrom(rig, bone)[1] ?? bone), root: bone };
  } else if (slot === 'end') {
    const isBelow = lineage(rig, bone).includes(limb.bones[0]);
    const bones = isBelow ? limb.bones.filter((each) => carries(rig, each, bone)) : limb.bones;
    // A bone at the end of another long line is the foot of that line, and not an IK foot of this one.
    const other = bonesThrough(rig, skin, kind, bone);
    const own = other.bones.filter((each) => carries(rig, each, bone));
    if (!isBelow && own.length > 1) limb = { ...other, bones: own, end: bone };
    else if (bones.length === 0 || carries(rig, bone, limb.bones[0]))
      throw new InputError(`"${rig.bones[bone].name}" is not below the rest of the limb.`);
    else limb = { ...limb, bones, end: bone };
  } else {
    limb = chainWith(rig, limb, Math.min(slot, limb.bones.length), bone);
  }
  return withLimb(rig, skin, old, kind, limb);
}

/** Empties a slot. A limb's only bone stays. */
export function withSlotCleared(rig: Rig, skin: Skin, limb: Limb, slot: Slot): Limb[] {
  const bones = typeof slot === 'number' && limb.bones.length > 1 ? limb.bones.toSpliced(slot, 1) : limb.bones;
  const root = slot === 'root' || limb.root === limb.bones[0] ? bones[0] : limb.root;
  const end = slot === 'end' || !hasEndBone(limb) ? bones[bones.length - 1] : limb.end;
  return withLimb(rig, skin, limb, limb.kind, { root, bones, end });
}

/** The bones that a limb could also bend at: those inside it, or else its foot or hand if there is a bone below that. */
export function spareJoints(rig: Rig, limb: Limb): number[] {
  const last = isDetached(limb) ? limb.bones[limb.bones.length - 1] : limb.end;
  const inside = lineage(rig, last).filter(
    (bone) => carries(rig, limb.bones[0], bone) && !bonesToEnd(limb).includes(bone),
  );
  const canGrow = hasEndBone(limb) && !isDetached(limb) && chainFrom(rig, limb.end).length > 1;
  return [...inside.reverse(), ...(canGrow ? [limb.end] : [])];
}

/** Makes one of `spareJoints` a bending bone. */
export function withJoint(rig: Rig, skin: Skin, limb: Limb, bone: number): Limb[] {
  const bones = [...limb.bones, bone].sort((a, b) => a - b);
  return withLimb(rig, skin, limb, limb.kind, {
    root: limb.root,
    bones,
    end: bone === limb.end ? chainFrom(rig, bone)[1] : limb.end,
  });
}
