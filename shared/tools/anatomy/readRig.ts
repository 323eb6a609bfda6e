import { fromBasis, invert } from '../../base/math/quaternion.ts';
import {
  across,
  cross,
  dot,
  FORWARD,
  LEFT,
  length,
  mean,
  nearestAxis,
  normalize,
  scale,
  subtract,
  UP,
  type Vec3,
} from '../../base/math/vector.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { chainFrom } from '../../evaluate/kinematics/longestBranches.ts';
import { hasEndBone } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { skinPoint } from '../../model/rig/skin.ts';
import { commonAncestor, lineage } from '../../model/rig/structure.ts';
import { type Branch, branchesOf } from './branches.ts';
import { buildLimb, namedLimbs } from './buildLimb.ts';
import { armBones, flexibleBones, type LimbBones, legBones } from './chains.ts';
import { doubtsAbout, QUESTIONS } from './doubts.ts';
import { facingScore } from './facing.ts';
import { headAndTails, upperLimbs } from './parts.ts';
import { footVertices, restReach, soleOf } from './soles.ts';
import { type Evidence, extent, type Survey, surveyOf } from './survey.ts';
import { type BonePair, flipped, lopsidedness, type Symmetry, symmetryOf } from './symmetry.ts';
import { stancesOf } from './upright.ts';

/** What a file, or its user, says outright. */
export interface Givens {
  /** A unit vector in the file's space. */
  readonly up?: Vec3;
  /** Likewise, and square to `up`. */
  readonly left?: Vec3;
  /** A humanoid table, from VRM 1's names to bones. */
  readonly roles?: ReadonlyMap<string, number>;
}

export interface Reading {
  /** On the stage in the file's own units, with its limbs, body, head and doubts. Its channels are as they were. */
  readonly rig: Rig;
  readonly pairs: readonly BonePair[];
  /** In the file's space. */
  readonly up: Vec3;
  /** Whether it has legs that hold it up in its rest pose. */
  readonly stands: boolean;
  /** The most by which a bone misses its partner's mirror image at rest, as a share of the figure's size. */
  readonly lopsidedness: number;
  /** The longest side of the box around it, in the file's units. */
  readonly size: number;
}

/** The least lead by which one way up, or one facing, is taken without a question. */
const CLEAR_LEAD = 0.4;
/** About the least that a stance scores whose legs plainly hold the trunk up. */
const CLEAR_SCORE = 3.5;
/** What a file's usual facing, +Z, counts for. */
const USUAL_FACING = 0.6;

function staged(rig: Rig, left: Vec3, up: Vec3, floor: number, centre: Vec3): Rig {
  const rotation = invert(fromBasis(left, up, cross(left, up)));
  return { ...rig, stage: { rotation, metresPerUnit: 1, offset: [0 - dot(centre, left), 0 - floor, 0] } };
}

function limbsOfTable({ rig }: Survey, roles: Givens['roles']): [Limb['kind'], LimbBones][] {
  const parts = {
    leg: ['UpperLeg', 'LowerLeg', 'Foot', 'UpperLeg'],
    arm: ['UpperArm', 'LowerArm', 'Hand', 'Shoulder'],
  };
  const limbs = (['leg', 'arm'] as const).flatMap((kind) =>
    ['left', 'right'].flatMap((side): [Limb['kind'], LimbBones][] => {
      const [upper = -1, lower = -1, end = -1, root = upper] = parts[kind].map((part) => roles?.get(side + part));
      const isChain = end >= 0 && lineage(rig, lower).slice(1).includes(upper) && end !== lower;
      return isChain
        ? [[kind, { root: lineage(rig, upper).includes(root) ? root : upper, bones: [upper, lower], end }]]
        : [];
    }),
  );
  return limbs.length === 4 ? limbs : [];
}

/** Both limbs of each branch, one after the other. The figure stands on the stage, facing either way. */
function pairedLimbs(survey: Survey, symmetry: Symmetry, hasLegs: boolean, roles: Givens['roles']): Limb[] {
  const given = limbsOfTable(survey, roles);
  if (given.length > 0) return given.map(([kind, bones]) => buildLimb(survey, kind, bones));
  const partners = new Map(symmetry.pairs);
  const other = (bone: number): number => partners.get(bone) ?? bone;
  const branches = branchesOf(survey, symmetry);
  const stance = stancesOf(survey, symmetry, branches, UP).find(({ up }) => up[1] > 0.5);
  const legs = hasLegs ? (stance?.legs ?? []) : [];
  const front = Math.max(...legs.map(({ points }) => points[0][2]));
  const both = (kind: Limb['kind'], branch: Branch, { root, bones, end }: LimbBones): Limb[] =>
    [
      { root, bones, end },
      { root: other(root), bones: bones.map(other), end: other(end) },
    ].map((each) => buildLimb(survey, kind, each, legs.length === 2 && branch.points[0][2] === front));
  return [
    ...legs.flatMap((branch) => both('leg', branch, legBones(survey, branch))),
    ...upperLimbs(survey, symmetry.pairs, branches, legs).flatMap(([branch, kind]) =>
      both(kind, branch, kind === 'arm' ? armBones(survey, branch) : flexibleBones(branch.path)),
    ),
  ];
}

/** The height of the soles. Skin shows it. Bones end a little above it, where the file's own origin often lies. */
function floorOf({ rig, at, skin, flesh }: Survey, legs: readonly Limb[], origin: number): number {
  if (legs.length === 0) return extent(skin.count > 0 ? flesh.flat() : at, UP)[0];
  const soles = legs.flatMap((leg) =>
    footVertices(rig, skin, leg).map((vertex) => skinPoint(skin, vertex, restMatrices(rig))),
  );
  if (soles.length > 0) return extent(soles, UP)[0];
  const reach = restReach(rig, legs[0]);
  const feet = legs.map(({ end }) => chainFrom(rig, end));
  const bones = Math.min(...feet.flat().map((bone) => at[bone][1]));
  const isBare = feet[0].length === 1 && hasEndBone(legs[0]);
  const isSole = rig.look.kind === 'model' && origin <= bones && origin > bones - (isBare ? 0.2 : 0.06) * reach;
  return isSole ? origin : bones - (isBare ? 0.09 * reach : 0);
}

/**
 * Works out how a bare skeleton stands and what its limbs are, from its shape, its skin and its clips.
 * @param bare Its stage must be the file's own space. Its `body` is kept if no limbs show a better one.
 */
export function readRig(bare: Rig, evidence: Evidence, givens: Givens = {}): Reading {
  const inFile = surveyOf(bare, evidence);
  const table = limbsOfTable(inFile, givens.roles);
  const hipLine =
    table.length > 0 ? normalize(subtract(inFile.at[table[0][1].root], inFile.at[table[1][1].root])) : undefined;
  let symmetry = symmetryOf(inFile, givens.left ?? (hipLine && length(hipLine) > 0 ? nearestAxis(hipLine) : undefined));
  const branches = branchesOf(inFile, symmetry);
  const stances = stancesOf(inFile, symmetry, branches, givens.up ?? UP);
  const usual = stances.find(({ up }) => dot(up, givens.up ?? UP) > 0.5);
  const isGiven = givens.up !== undefined || table.length > 0;
  const chosen = isGiven || !stances[0]?.stands ? usual : stances[0];
  const up = chosen?.up ?? givens.up ?? UP;
  const stands = table.length > 0 || (chosen?.stands ?? false);

  const level = across(symmetry.sideways, up);
  const hasSides = symmetry.pairs.length > 0 && length(level) > 0.5;
  const isFaced = table.length > 0 || givens.left !== undefined;
  let left = hasSides || isFaced ? normalize(level) : Math.abs(up[0]) > 0.5 ? cross(up, FORWARD) : LEFT;
  if (!isFaced && dot(left, [1, 0.1, -0.01]) < 0) [symmetry, left] = [flipped(symmetry), scale(left, -1)];
  const partners = new Map(symmetry.pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]));
  const centre = mean(
    (chosen?.stands ? chosen.legs : branches).flatMap(({ path: [top] }) => [
      inFile.at[top],
      inFile.at[partners.get(top) ?? top],
    ]),
  );
  const standOn = (): [Survey, Limb[]] => {
    const survey = surveyOf(staged(bare, left, up, chosen?.floor ?? 0, centre), evidence);
    return [survey, pairedLimbs(survey, { ...symmetry, sideways: LEFT }, stands, givens.roles)];
  };
  let [survey, limbs] = standOn();
  const facing = isFaced ? Infinity : facingScore(survey, limbs) + USUAL_FACING * Math.max(0, left[0]);
  if (facing < 0) {
    [symmetry, left] = [flipped(symmetry), scale(left, -1)];
    [survey, limbs] = standOn();
  }

  const { head, tails } = headAndTails(survey, symmetry.pairs, limbs);
  limbs.push(...tails.map((tail) => buildLimb(survey, 'tail', flexibleBones(tail))));
  const legs = limbs.filter(({ kind }) => kind === 'leg');
  const { offset } = survey.rig.stage;
  const [, , ahead] = mean(limbs.filter(({ kind }) => kind !== 'tail').map(({ bones }) => survey.at[bones[0]]));
  // A figure that its author stood near the origin keeps its place along its length.
  const isNear = legs.length === 0 || Math.abs(ahead) < 0.25 * restReach(survey.rig, legs[0]);
  const shift: Vec3 = [0, floorOf(survey, legs, offset[1]), isNear ? 0 : ahead];
  const placed: Rig = { ...survey.rig, stage: { ...survey.rig.stage, offset: subtract(offset, shift) } };
  const shod = limbs.map((limb) =>
    limb.kind === 'leg' ? { ...limb, contacts: soleOf(placed, evidence.skin, limb, legs.length > 2) } : limb,
  );
  const body = commonAncestor(placed, [...limbs.flatMap(({ root, end }) => [root, end]), ...(head < 0 ? [] : [head])]);
  const rig: Rig = {
    ...placed,
    limbs: namedLimbs(placed, shod),
    body: body < 0 ? bare.body : body,
    head: givens.roles?.get('head') ?? head,
  };

  const rival = stances.find((stance) => stance !== chosen && stance.stands);
  // To tip a figure over from the way that its file stands takes more than a lead.
  const isUnclear =
    chosen && ((rival && chosen.score - rival.score < CLEAR_LEAD) || (chosen !== usual && chosen.score < CLEAR_SCORE));
  const doubts = [
    ...(stands && !isGiven && isUnclear ? [QUESTIONS.up] : []),
    ...(legs.length > 0 && Math.abs(facing) < CLEAR_LEAD ? [QUESTIONS.facing] : []),
    ...(table.length > 0 ? [] : doubtsAbout(surveyOf(rig, evidence), symmetry.pairs)),
  ];
  return {
    rig: doubts.length > 0 ? { ...rig, doubts } : rig,
    pairs: symmetry.pairs,
    up,
    stands,
    lopsidedness: lopsidedness(inFile, symmetry),
    size: survey.size,
  };
}
