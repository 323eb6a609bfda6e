import { distance } from '../../base/math/vector.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import { type Finger, limbRoles, rolesOf } from '../../evaluate/kinematics/roles.ts';
import { limbsOfKind } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { lineage } from '../../model/rig/structure.ts';

const LIMB_SLOTS = { arm: ['UpperArm', 'LowerArm', 'Hand'], leg: ['UpperLeg', 'LowerLeg', 'Foot'] };
const FINGER_JOINTS = ['Proximal', 'Intermediate', 'Distal'];

type Slot = [slot: string, bone: number | undefined];

function capitalised(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}

/** Without a palm bone, which starts nearer to the wrist than to the knuckle. */
function phalanges(rig: Rig, hand: number, { name, bones }: Finger): readonly number[] {
  const at = restOrigins(rig);
  const [first, second] = bones;
  const hasPalm =
    name !== 'thumb' && bones.length > 3 && distance(at[hand], at[first]) < distance(at[first], at[second]);
  return bones.slice(hasPalm ? 1 : 0);
}

function limbSlots(rig: Rig, limb: Limb, kind: 'arm' | 'leg'): Slot[] {
  const { clavicle, toe, fingers } = limbRoles(rig, limb);
  const slots: Slot[] = [
    ...[...limb.bones, limb.end].map((bone, at): Slot => [LIMB_SLOTS[kind][at], bone]),
    kind === 'arm' ? ['Shoulder', clavicle] : ['Toes', toe],
    ...(kind === 'arm' ? fingers : []).flatMap((finger) =>
      FINGER_JOINTS.map((joint, at): Slot => [capitalised(finger.name) + joint, phalanges(rig, limb.end, finger)[at]]),
    ),
  ];
  return slots.map(([slot, bone]) => [capitalised(limb.side) + slot, bone]);
}

/**
 * The bones by the names of Unity's `HumanBodyBones`, or null for a figure that engines cannot take as a humanoid: they
 * need two legs below the hips, two arms and a head below the spine, and three bones to a limb.
 */
export function humanoidOf(rig: Rig): Map<string, number> | null {
  const { pelvis, spine, neck, head } = rolesOf(rig);
  const isBelow = (bone: number, top: number): boolean => lineage(rig, bone).slice(1).includes(top);
  const fits = (kind: 'arm' | 'leg', top: number): boolean => {
    const limbs = limbsOfKind(rig, kind);
    const isPair =
      limbs
        .map(({ side }) => side)
        .sort()
        .join() === 'left,right';
    return (
      isPair && limbs.every(({ bones, end }) => bones.length === 2 && isBelow(end, bones[1]) && isBelow(bones[0], top))
    );
  };
  if (spine.length === 0 || head < 0 || !isBelow(spine[0], pelvis) || !isBelow(head, spine[0])) return null;
  if (!fits('leg', pelvis) || !fits('arm', spine[0])) return null;
  const slots: Slot[] = [
    ['Hips', pelvis],
    ['Spine', spine[0]],
    ['Chest', spine.length > 2 ? spine[Math.floor(spine.length / 2)] : spine[1]],
    ['UpperChest', spine.length > 2 ? spine.at(-1) : undefined],
    ['Neck', neck[0]],
    ['Head', head],
    ...(['arm', 'leg'] as const).flatMap((kind) =>
      limbsOfKind(rig, kind).flatMap((limb) => limbSlots(rig, limb, kind)),
    ),
  ];
  return new Map(slots.flatMap(([slot, bone = -1]) => (bone < 0 ? [] : [[slot, bone]])));
}
