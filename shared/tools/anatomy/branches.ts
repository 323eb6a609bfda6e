import { originOf, pointInside, transformDirection } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { distance, dot, length, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { childrenOf, lineage, subtree } from '../../model/rig/structure.ts';
import { isNamed } from './names.ts';
import { best, pathLength, quantile, type Survey } from './survey.ts';
import type { Symmetry } from './symmetry.ts';

/** A line of paired bones that could be a limb, by the bones of its first side. */
export interface Branch {
  /** Top first. Each is the child of the one before, except the one at `joined`. */
  readonly path: readonly number[];
  /** The index in `path` of a foot or hand that hangs elsewhere in the hierarchy, or −1. */
  readonly joined: number;
  /** The origin of each bone, and then the far end of the last one's skin. */
  readonly points: readonly Vec3[];
  readonly length: number;
  /** Every origin and vertex of it. */
  readonly bulk: readonly Vec3[];
}

/** The share of the figure's size that a limb is longer than. */
const MIN_LENGTH = 0.06;
/** A foot belongs to a shin that it strays from by less than this share of the shin's length. */
const MAX_STRAY = 0.2;

export function branchOf(survey: Survey, path: readonly number[], joined = -1): Branch {
  const { rig, at, tips, flesh, isSolid } = survey;
  const points = [...path.map((bone) => at[bone]), tips[path[path.length - 1]]];
  const bones = [path[0], ...(joined < 0 ? [] : [path[joined]])].flatMap((top) => subtree(rig, top));
  const bulk = bones.flatMap((bone) => (isSolid[bone] ? [at[bone], ...flesh[bone]] : []));
  return { path, joined, points, length: pathLength(points), bulk };
}

/** How far a bone's origin wanders in another's space over the clips, in stage units. Undefined if neither moves. */
export function strayOf({ rig, at, clips, size }: Survey, bone: number, carrier: number): number | undefined {
  const rest = restMatrices(rig);
  const home = pointInside(rest, carrier, at[bone]);
  const poses = clips.flat().map(({ pose }) => pose);
  const moves = (each: number): boolean =>
    poses.some((pose) => distance(originOf(pose, each), originOf(poses[0], each)) > 0.02 * size);
  if (!moves(bone) && !moves(carrier)) return undefined;
  const strays = poses.map((pose) =>
    length(transformDirection(rest, carrier, subtract(pointInside(pose, carrier, originOf(pose, bone)), home))),
  );
  return quantile(strays, 0.75);
}

/** How well one branch serves as the foot or hand of another: above 0 if it does. */
function joinScore(survey: Survey, limb: Branch, end: Branch): number {
  const { rig, at, tips, flesh, size } = survey;
  // An end marker may stand where the foot is.
  const last = limb.path.findLast((bone) => distance(at[bone], at[end.path[0]]) > 0.02 * size && survey.isSolid[bone]);
  const index = limb.path.indexOf(last ?? -1);
  if (last === undefined || index < limb.path.length - (survey.skin.count > 0 ? 2 : 1)) return 0;
  if (limb.path.slice(index + 1).some((bone) => survey.isSolid[bone])) return 0;
  const [foot] = end.path;
  const gap = distance(at[last], at[foot]);
  const above = pathLength(limb.points.slice(0, index + 1));
  if (end.length > above + gap || lineage(rig, foot).length > lineage(rig, last).length) return 0;
  if (index > 0 && (gap > 4 * above || gap < 0.15 * above)) return 0;

  const inside = (bone: number, point: Vec3): Vec3 => normalize(pointInside(restMatrices(rig), bone, point));
  const isAhead =
    flesh[last].length > 0
      ? distance(tips[last], at[foot]) < 0.45 * gap
      : index > 0 && dot(inside(last, at[foot]), inside(limb.path[index - 1], at[last])) > 0.97;
  const stray = strayOf(survey, foot, last);
  if (stray === undefined) return isAhead && index > 0 ? 1 / gap : 0;
  const isOnward = distance(at[foot], limb.points[0]) > distance(at[last], limb.points[0]);
  return isOnward && stray < (isAhead ? 1 + Number(flesh[last].length > 0) : 0.5) * MAX_STRAY * gap
    ? (1 + Number(isAhead)) / (gap + stray)
    : 0;
}

/** Leaves out the skin of bones whose partners have none: weapons and shields. */
function unarmed(survey: Survey, partners: ReadonlyMap<number, number>): Survey {
  const isSolid = survey.isSolid.map((solid, bone) => solid && survey.isSolid[partners.get(bone) ?? bone]);
  const tips = survey.tips.map((tip, bone) => (isSolid[bone] ? tip : survey.at[bone]));
  return { ...survey, isSolid, tips };
}

/** Each long line of paired bones that moves skin, with its IK foot or hand if it has one. Longest first. */
export function branchesOf(given: Survey, { pairs }: Symmetry): Branch[] {
  const survey = unarmed(given, new Map(pairs));
  const { rig, at, tips, isSolid, skin, size } = survey;
  const firsts = new Set(pairs.map(([left]) => left));
  const children = childrenOf(rig.bones).map((all) => {
    const paired = all.filter((bone) => firsts.has(bone));
    return paired.some((bone) => isSolid[bone]) ? paired.filter((bone) => isSolid[bone]) : paired;
  });
  const lengths = at.map(() => 0);
  const via = (child: number): number => lengths[child] + distance(at[child], at[rig.bones[child].parent]);
  for (const bone of range(at.length).reverse()) {
    lengths[bone] = children[bone].length > 0 ? Math.max(...children[bone].map(via)) : distance(at[bone], tips[bone]);
  }
  /** Several long branches that leave near the top are limbs of their own, as a spider's legs are. */
  const pathsFrom = (top: number): number[][] => {
    const path: number[] = [];
    for (let bone: number | undefined = top; bone !== undefined; bone = best(children[bone], via)) {
      path.push(bone);
      const long = children[bone].filter((child) => lengths[child] > 0.55 * lengths[top]);
      if (long.length > 1) return long.flatMap(pathsFrom);
    }
    // A marker that moves no skin ends a limb if it is where the skin ends, and is no twist bone or socket.
    const solid = path.filter((bone) => isSolid[bone]);
    const [last, marker] = path.slice(solid.length - 1);
    const isAtEnd = marker !== undefined && distance(at[marker], tips[last]) <= 0.45 * distance(at[last], at[marker]);
    return [isAtEnd ? [...solid, marker] : solid];
  };
  const all = [...firsts]
    .filter((bone) => !firsts.has(rig.bones[bone].parent) && isSolid[bone])
    .flatMap(pathsFrom)
    .map((path) => branchOf(survey, path))
    .sort((a, b) => b.length - a.length)
    .slice(0, 64);

  const ends = new Set<Branch>();
  const whole = all.map((limb) => {
    const free = ends.has(limb) ? [] : all.filter((other) => other !== limb && !ends.has(other));
    const end = best(free, (other) => joinScore(survey, limb, other));
    if (!end || joinScore(survey, limb, end) <= 0) return limb;
    ends.add(end);
    const chain = limb.path.filter((bone) => isSolid[bone] && distance(at[bone], end.points[0]) > 0.02 * size);
    return branchOf(survey, [...chain, ...end.path], chain.length);
  });
  return whole
    .filter((branch, index) => !ends.has(all[index]) && branch.length > MIN_LENGTH * size)
    .filter(({ path }) => skin.count > 0 || !isNamed(rig, path.slice(0, 1), 'control'))
    .sort((a, b) => b.length - a.length);
}

export function depthOf({ rig }: Survey, { path }: Branch): number {
  return lineage(rig, path[0]).length;
}

/** The index in `path` of the first bone, past the top, from which two or more digits leave. −1 if there is none. */
export function forkOf({ rig }: Survey, { path }: Branch): number {
  const children = childrenOf(rig.bones);
  const isDigit = (bone: number): boolean => !isNamed(rig, [bone], 'twist');
  return path.findIndex((bone, index) => {
    const digits = children[bone].filter(isDigit);
    return index > 0 && (digits.length > 3 || digits.filter((digit) => children[digit].length > 0).length > 1);
  });
}
