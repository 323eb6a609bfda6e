import { pointInside } from '../../base/math/matrix.ts';
import {
  across,
  distance,
  FORWARD,
  length,
  mean,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '../../base/math/vector.ts';
import { sentenceCase } from '../../base/text.ts';
import { LIMB_KINDS } from '../../edit/link.ts';
import { restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import { chainFrom } from '../../evaluate/kinematics/paths.ts';
import { type Chain, kneeOf, plainChain } from '../../model/rig/limb.ts';
import type { ContactPoint, Limb, LimbKind, Rig, Side } from '../../model/rig/rig.ts';
import { lineage } from '../../model/rig/structure.ts';
import type { BonePair } from './pairs.ts';
import { sizeOf } from './skeleton.ts';

export type LimbBones = Readonly<Record<'root' | 'upper' | 'middle' | 'end', number>>;

export function chainOf({ root, upper, middle, end }: LimbBones): Chain {
  return { ...plainChain([upper, middle], end), root };
}

export function bonesOf(limb: Chain): LimbBones {
  return { root: limb.root, upper: limb.bones[0], middle: kneeOf(limb), end: limb.end };
}

/** The same limb on both sides, in the order of the bone pairs. */
export type LimbPair = readonly [LimbBones, LimbBones];

type UnnamedLimb = Omit<Limb, 'name' | 'side'>;

const LEG_NAME = /leg|thigh|femur|knee|calf|shin|ankle|foot/i;
const ARM_NAME = /arm(?!ature|ou?r)|humerus|elbow|wrist|hand(?!le)/i;
const END_NAME = /hand|wrist|foot|ankle/i;
const CONTROL_NAME = /(?<![a-z])(ik|mch|pole|ctrl|target)(?![a-z])/i;

/** A bone that only shares out its parent's twist: forearm_twist, or Rigify's thigh.L.001 below thigh.L. */
function continuesParent({ bones }: Rig, bone: number): boolean {
  const { name, parent } = bones[bone];
  return /twist|roll/i.test(name) || (/[._][LR]\.\d+$/.test(name) && name.startsWith(bones[parent]?.name));
}

export function limbLength(rig: Rig, { upper, middle, end }: LimbBones): number {
  const at = restOrigins(rig);
  return distance(at[upper], at[middle]) + distance(at[middle], at[end]);
}

/** The hand or foot is known by its name, or else ends the two longest bones in a row. */
export function limbFrom(rig: Rig, root: number): LimbBones | undefined {
  const at = restOrigins(rig);
  const chain = chainFrom(rig, root).filter((bone) => !continuesParent(rig, bone));
  const choices = chain.slice(2).map((end, index) => ({ root, upper: chain[index], middle: chain[index + 1], end }));
  const span = ({ upper, middle, end }: LimbBones): number =>
    distance(at[upper], at[middle]) * distance(at[middle], at[end]);
  return choices.find(({ end }) => END_NAME.test(rig.bones[end].name)) ?? choices.sort((a, b) => span(b) - span(a))[0];
}

function isNamed(rig: Rig, [{ upper, middle, end }]: LimbPair, name: RegExp): boolean {
  return [upper, middle, end].some((bone) => name.test(rig.bones[bone].name));
}

/** Paired branches that are long enough to be arms or legs, the likeliest legs first. */
export function limbCandidates(rig: Rig, pairs: readonly BonePair[]): LimbPair[] {
  const partners = new Map(pairs);
  const least = 0.12 * sizeOf(restOrigins(rig));
  const candidates = pairs.flatMap(([root, otherRoot]): LimbPair[] => {
    const limb = partners.has(rig.bones[root].parent) ? undefined : limbFrom(rig, root);
    if (!limb || limbLength(rig, limb) < least || CONTROL_NAME.test(rig.bones[limb.upper].name)) return [];
    const [upper, middle, end] = [limb.upper, limb.middle, limb.end].map((bone) => partners.get(bone) ?? -1);
    return Math.min(upper, middle, end) < 0 ? [] : [[limb, { root: otherRoot, upper, middle, end }]];
  });
  const naming = (pair: LimbPair): number =>
    Number(isNamed(rig, pair, ARM_NAME)) - Number(isNamed(rig, pair, LEG_NAME));
  const depth = ([{ root }]: LimbPair): number => lineage(rig, root).length;
  return candidates.sort(
    (a, b) => naming(a) - naming(b) || depth(a) - depth(b) || limbLength(rig, b[0]) - limbLength(rig, a[0]),
  );
}

/** Heel, ball and toe tip on the floor, under the foot at rest. A foot with no toe bones is given a usual length. */
export function footContacts(rig: Rig, limb: LimbBones, isPaw: boolean): ContactPoint[] {
  const at = restOrigins(rig);
  const leg = limbLength(rig, limb);
  const foot = chainFrom(rig, limb.end);
  const under = (bone: number, [x, , z]: Vec3, ahead: number): ContactPoint => ({
    bone,
    point: pointInside(restMatrices(rig), bone, [x, 0, z + ahead]),
  });
  const last = foot[foot.length - 1];
  const toe = foot.length > 2 || rig.look.kind === 'model' ? (foot[1] ?? limb.end) : limb.end;
  if (isPaw) return [under(toe, at[last], -0.03 * leg), under(toe, at[last], 0.08 * leg)];
  const heel = under(limb.end, at[limb.end], -0.07 * leg);
  const reach = at[last][2] - at[limb.end][2];
  const tip = under(toe, at[last], Math.max(0.22 * leg - reach, 0));
  return toe === limb.end ? [heel, tip] : [heel, under(limb.end, at[toe], 0), tip];
}

/** The way that the joint is bent at rest, if it clearly is, or else the usual way. */
function bendOf(rig: Rig, { upper, middle, end }: LimbBones, usual: Vec3, isArm: boolean): Vec3 {
  const at = restOrigins(rig);
  const line = subtract(at[end], at[upper]);
  const offset = across(subtract(at[middle], at[upper]), normalize(line));
  if (length(offset) < 0.08 * length(line)) return usual;
  if (isArm) return normalize(offset);
  return offset[2] < 0 ? scale(FORWARD, -1) : FORWARD;
}

export function reachesFloor(rig: Rig, limb: LimbBones): boolean {
  const at = restOrigins(rig);
  const lowest = Math.min(...chainFrom(rig, limb.end).map((bone) => at[bone][1]));
  return lowest < 0.35 * limbLength(rig, limb) && at[limb.end][1] < at[limb.upper][1];
}

/** Sorts candidates into legs and one pair of arms. The rig must stand in stage space already. */
export function classifyLimbs(rig: Rig, candidates: readonly LimbPair[]): Limb[] {
  const at = restOrigins(rig);
  const ahead = ([{ upper }]: LimbPair): number => at[upper][2];
  const legs: LimbPair[] = [];
  for (const pair of candidates) {
    const [limb] = pair;
    const leg = limbLength(rig, limb);

    const standsApart = legs.every((other) => Math.abs(ahead(other) - ahead(pair)) > 0.4 * leg);
    if (reachesFloor(rig, limb) && standsApart) legs.push(pair);
  }
  legs.sort((a, b) => ahead(b) - ahead(a));
  const others = candidates.filter((pair) => !legs.includes(pair) && !isNamed(rig, pair, LEG_NAME));
  const arms =
    others.find((pair) => isNamed(rig, pair, ARM_NAME)) ??
    (legs.length > 1 ? undefined : others.sort((a, b) => limbLength(rig, b[0]) - limbLength(rig, a[0]))[0]);

  const limbsOf = (pair: LimbPair, kind: LimbKind, bendsBack: boolean): UnnamedLimb[] =>
    pair.map((bones) => ({
      kind,
      ...chainOf(bones),
      bend: bendOf(rig, bones, bendsBack ? [0, 0, -1] : FORWARD, kind === 'arm'),
      contacts: kind === 'leg' ? footContacts(rig, bones, legs.length > 1) : [],
    }));
  return namedLimbs(rig, [
    ...(arms ? limbsOf(arms, 'arm', true) : []),
    ...legs.flatMap((pair, index) => limbsOf(pair, 'leg', legs.length > 1 && index === 0)),
  ]);
}

/** Gives limbs the sides and names that their places on the stage earn. Right before left, and front before back. */
export function namedLimbs(rig: Rig, limbs: readonly UnnamedLimb[]): Limb[] {
  const at = restOrigins(rig);
  const centre = mean(limbs.map(({ bones }) => at[bones[0]]))[0];
  const sideOf = ({ bones: [upper] }: UnnamedLimb): Side =>
    at[upper][0] > (limbs.length > 1 ? centre : 0) ? 'left' : 'right';
  return (['right', 'left'] as const).flatMap((side) =>
    LIMB_KINDS.flatMap((kind) => {
      const alike = limbs.filter((limb) => limb.kind === kind && sideOf(limb) === side);
      const nouns = [[kind], [`front ${kind}`, `hind ${kind}`]][alike.length - 1];
      return alike
        .sort((a, b) => at[b.bones[0]][2] - at[a.bones[0]][2])
        .map(({ root, bones, end, tip, followers, bend, contacts }, index) => {
          const name = sentenceCase(`${side} ${nouns?.[index] ?? `${kind} ${index + 1}`}`);
          return { name, kind, side, root, bones, end, tip, followers, bend, contacts };
        });
    }),
  );
}
