import { InputError } from '../../base/errors.ts';
import { plural } from '../../base/text.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { hasEndBone, limbsOfKind } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { limbOf, lineage, oppositeBone } from '../../model/rig/structure.ts';
import { type Figure, figureOf, isUpright } from './figure.ts';

export interface LimbPair {
  readonly from: Limb;
  readonly to: Limb;
}

/** Which part of one rig leads which part of another. */
export interface Match {
  readonly from: Figure;
  readonly to: Figure;
  /** The target's legs as a share of the source's. Every length over the floor is scaled by it. */
  readonly size: number;
  /** Each limb that both have, in the target's order. */
  readonly pairs: readonly LimbPair[];
}

const CHECK_RIG = 'Check its limbs in Rig set-up.';

const LIMB_WORDS = {
  arm: /hand(?!le)|wrist|elbow|humerus|radius|arm(?![a-z])/i,
  leg: /foot|ankle|shin|calf|knee|thigh/i,
};
const CONTROL_WORDS = /ik|ctrl|control|pole|target|effector/i;

/** A bone that is named as part of a limb and is in none, on a rig whose limbs of that kind are missing or cut short. */
function looseBoneOf(rig: Rig): string | undefined {
  const words = (['arm', 'leg'] as const).flatMap((kind) => {
    const limbs = limbsOfKind(rig, kind);
    const areWhole = limbs.every((limb) => limb.bones.length > 1 && hasEndBone(limb));
    const isExpected = limbs.length > 0 || limbsOfKind(rig, 'leg').length === 2;
    return isExpected && !(areWhole && limbs.length > 0) ? [LIMB_WORDS[kind]] : [];
  });
  const carriers = new Set(rig.limbs.flatMap(({ end }) => lineage(rig, end)));
  const isLoose = (bone: number): boolean =>
    !limbOf(rig, bone) && !carriers.has(bone) && oppositeBone(rig, bone) !== bone;
  return rig.bones.find(
    ({ name }, bone) => words.some((each) => each.test(name)) && !CONTROL_WORDS.test(name) && isLoose(bone),
  )?.name;
}

/** A limb and those like it, from front to hind. */
function peersOf({ rig, legs }: Figure, { kind, side }: Limb): Limb[] {
  return (kind === 'leg' ? legs : limbsOfKind(rig, kind)).filter((limb) => limb.side === side);
}

/** Why one rig's motion cannot be posed on another, or null if it can. */
export function mismatchOf(from: Rig, to: Rig): string | null {
  const doubted = [from, to].find(({ doubts }) => doubts);
  if (doubted)
    return `The rig of "${doubted.name}" is in doubt. ${doubted.doubts?.join(' ')} Answer in Rig set-up first.`;
  const [theirs, ours] = [from, to].map((rig) => limbsOfKind(rig, 'leg'));
  const legless = theirs.length === 0 ? from : ours.length === 0 ? to : null;
  if (legless) return `Retargeting goes by the legs, and "${legless.name}" has none. ${CHECK_RIG}`;
  if (theirs.length !== ours.length) {
    const counts = `"${from.name}" has ${plural(theirs.length, 'leg')} and "${to.name}" has ${ours.length}`;
    return `${counts}. Motion only carries over between figures with as many legs.`;
  }
  const sides = (legs: Limb[]): string => String(legs.map(({ side }) => side).sort());
  if (sides(theirs) !== sides(ours)) {
    return `The legs of "${to.name}" are not on the same sides as those of "${from.name}". ${CHECK_RIG}`;
  }
  const broken = [from, to].find(looseBoneOf);
  if (broken) {
    return `"${looseBoneOf(broken)}" of "${broken.name}" is in no limb, and would be left behind. A limb's bones must hang from each other. ${CHECK_RIG}`;
  }
  const flat = [from, to].find((rig) => !(figureOf(rig).legLength > 0));
  return flat ? `The legs of "${flat.name}" have no length. ${CHECK_RIG}` : null;
}

/** @throws InputError with the cause, for rigs that do not match. */
export function matchRigs(source: Rig, target: Rig): Match {
  const mismatch = mismatchOf(source, target);
  if (mismatch) throw new InputError(mismatch);
  const [from, to] = [figureOf(source), figureOf(target)];
  const pairs = target.limbs.flatMap((limb) => {
    const leader = peersOf(from, limb)[peersOf(to, limb).indexOf(limb)];
    return leader ? [{ from: leader, to: limb }] : [];
  });
  // A leg that stands folded has reach to spare, and its strides would be too long for a straighter one.
  const strides = pairs
    .filter((pair) => pair.from.kind === 'leg' && !isUpright(from, pair.from))
    .map((pair) => limbShape(target, pair.to).reach / limbShape(source, pair.from).reach);
  return { from, to, size: Math.min(to.legLength / from.legLength, ...strides), pairs };
}
