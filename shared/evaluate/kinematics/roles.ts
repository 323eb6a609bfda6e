import { distance, dot, mean, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { limbsOfKind } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { bonesOfContact } from '../../model/rig/skin.ts';
import { childrenOf, commonAncestor, limbOf, lineage, subtree } from '../../model/rig/structure.ts';
import { restOrigins } from './forward.ts';
import { chainFrom } from './longestBranches.ts';

/** The trunk's bones by what they do. A bone that the rig lacks is −1. Some of them may have no channels. */
export interface Roles {
  /** Carries the hindmost legs. */
  readonly pelvis: number;
  /** From just above the pelvis to the chest, lowest first. */
  readonly spine: readonly number[];
  /** Carries the arms, wings or front legs. It is the last of `spine`, or the pelvis. */
  readonly chest: number;
  /** Between the chest and the head, lowest first. */
  readonly neck: readonly number[];
  readonly head: number;
  /** The legs in rows from front to hind, each right before left: one row for a biped, four for a spider. */
  readonly legRows: readonly (readonly Limb[])[];
}

export const FINGER_NAMES = ['thumb', 'index', 'middle', 'ring', 'little'] as const;

export interface Finger {
  readonly name: (typeof FINGER_NAMES)[number];
  /** From the hand outward. A palm bone at the start, and an end marker, are included. */
  readonly bones: readonly number[];
}

/** A limb's lesser bones by what they do. */
export interface LimbRoles {
  /** The bone above the shoulder or hip that belongs to this limb alone, or −1. */
  readonly clavicle: number;
  /** The bone that bends at the ball of the foot, or −1. */
  readonly toe: number;
  /** Thumb first. */
  readonly fingers: readonly Finger[];
  /** Bones inside the chain that only share out a twist. */
  readonly twists: readonly number[];
}

/** From just below `top` down to `bottom`, or from where their lines part if `top` does not carry it. */
function pathBelow(rig: Rig, top: number, bottom: number): number[] {
  const above = new Set(lineage(rig, top));
  return lineage(rig, bottom)
    .filter((bone) => !above.has(bone))
    .reverse();
}

function legRowsOf(rig: Rig): Limb[][] {
  const at = restOrigins(rig);
  const ahead = ({ bones, end }: Limb): number => at[bones[0]][2] + at[end][2];
  const sides = (['right', 'centre', 'left'] as const).map((side) =>
    limbsOfKind(rig, 'leg')
      .filter((leg) => leg.side === side)
      .sort((a, b) => ahead(b) - ahead(a)),
  );
  const longest = sides.reduce((a, b) => (b.length > a.length ? b : a));
  return longest.map((_, row) => sides.flatMap((legs) => legs[row] ?? []));
}

/** For a rig that does not say: the bone named so, or else the second of the longest branch that is no limb. */
function guessHead(rig: Rig, chest: number): number {
  const free = subtree(rig, chest).filter((bone) => bone !== chest && !limbOf(rig, bone));
  const [branch = []] = free
    .filter((bone) => rig.bones[bone].parent === chest)
    .map((bone) => chainFrom(rig, bone))
    .sort((a, b) => b.length - a.length);
  return free.find((bone) => /head/i.test(rig.bones[bone].name)) ?? branch[1] ?? branch[0] ?? -1;
}

export const rolesOf = memoize((rig: Rig): Roles => {
  const legRows = legRowsOf(rig);
  const carrier = (limbs: readonly Limb[]): number =>
    commonAncestor(
      rig,
      limbs.map(({ root }) => rig.bones[root].parent),
    );
  const pelvis = Math.max(carrier(legRows.at(-1) ?? []), rig.body);
  const upper = [limbsOfKind(rig, 'arm'), limbsOfKind(rig, 'wing'), legRows.length > 1 ? legRows[0] : []];
  const shoulders = Math.max(carrier(upper.find((limbs) => limbs.length > 0) ?? []), pelvis);
  const head = rig.head ?? (shoulders < 0 ? -1 : guessHead(rig, shoulders));
  const toHead = pathBelow(rig, shoulders, head).slice(0, -1);
  // Where the shoulders hang from the pelvis, or there are none, all but the last bone below the head are spine.
  const [spine, neck] =
    shoulders === pelvis ? [toHead.slice(0, -1), toHead.slice(-1)] : [pathBelow(rig, pelvis, shoulders), toHead];
  return { pelvis, spine, chest: spine.at(-1) ?? pelvis, neck, head, legRows };
});

/** Whether a leg is in the first of several rows. */
export function isFrontLeg(rig: Rig, leg: Limb): boolean {
  const { legRows } = rolesOf(rig);
  return legRows.length > 1 && legRows[0].includes(leg);
}

/** Each branch that leaves a hand, passing through any bone that several fingers share. */
function digitsBelow(rig: Rig, bone: number): number[][] {
  const children = childrenOf(rig.bones);
  return children[bone].flatMap((child) => {
    const chain = chainFrom(rig, child);
    const fork = chain.find((each) => children[each].length > 1);
    return fork === undefined ? [chain] : digitsBelow(rig, fork);
  });
}

/** The thumb is the digit that stands apart and ends nearest to the wrist. The others follow in order across the hand. */
function fingersOf(rig: Rig, hand: number): Finger[] {
  const at = restOrigins(rig);
  const all = digitsBelow(rig, hand);
  // Beside fingers of several bones, a lone bone is a socket or a twist bone.
  const longest = Math.max(...all.map(({ length }) => length));
  const digits = all.filter(({ length }) => length > 1 || (longest === 1 && all.length > 1));
  const isThumb = (bones: number[]): boolean => /thumb/i.test(rig.bones[bones[0]].name);
  if (digits.length < 2) return digits.map((bones) => ({ name: isThumb(bones) ? 'thumb' : 'middle', bones }));
  const place = (bones: number[]): Vec3 => mean(bones.slice(-2).map((bone) => at[bone]));
  const along = normalize(subtract(mean(digits.map(place)), at[hand]));
  const reach = (bones: number[]): number => dot(subtract(place(bones), at[hand]), along);
  const thumb = digits.find(isThumb) ?? digits.reduce((a, b) => (reach(b) < reach(a) ? b : a));
  const others = digits.filter((bones) => bones !== thumb);
  const knuckle = (bones: number[]): Vec3 => mean(bones.map((bone) => at[bone]));
  const farthestFrom = (point: Vec3): Vec3 =>
    others.map(knuckle).reduce((a, b) => (distance(b, point) > distance(a, point) ? b : a));
  const edge = farthestFrom(mean(others.map(knuckle)));
  const acrossHand = subtract(farthestFrom(edge), edge);
  const sign = Math.sign(dot(subtract(mean(others.map(knuckle)), knuckle(thumb)), acrossHand)) || 1;
  others.sort((a, b) => sign * dot(subtract(knuckle(a), knuckle(b)), acrossHand));
  return [thumb, ...others].slice(0, FINGER_NAMES.length).map((bones, index) => ({ name: FINGER_NAMES[index], bones }));
}

const rolesByLimb = memoize((rig: Rig) =>
  memoize((limb: Limb): LimbRoles => {
    const { root, bones, end, tip, contacts, kind } = limb;
    // A toe is a child of the foot that carries some of the sole, the farthest forward if there are several.
    const toes = contacts
      .flatMap(bonesOfContact)
      .flatMap((bone) => lineage(rig, bone).filter((each) => rig.bones[each].parent === end));
    return {
      clavicle: root === bones[0] ? -1 : root,
      toe: toes.at(-1) ?? -1,
      fingers: kind === 'arm' ? fingersOf(rig, end) : [],
      twists: pathBelow(rig, bones[0], tip.bone).filter((bone) => bone !== end && !bones.includes(bone)),
    };
  }),
);

export function limbRoles(rig: Rig, limb: Limb): LimbRoles {
  return rolesByLimb(rig)(limb);
}
