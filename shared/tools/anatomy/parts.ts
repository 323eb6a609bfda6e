import { cross, distance, dot, mean, normalize, subtract, UP, type Vec3 } from '../../base/math/vector.ts';
import { chainFrom } from '../../evaluate/kinematics/longestBranches.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { childrenOf, commonAncestor, lineage, subtree, withAncestors } from '../../model/rig/structure.ts';
import { type Branch, depthOf, forkOf } from './branches.ts';
import { isNamed } from './names.ts';
import { average, best, extent, pathLength, quantile, type Survey } from './survey.ts';
import type { BonePair } from './symmetry.ts';

// Tells arms, wings, the head and tails from ears, hair and clothes. The figure stands on the stage.

/** The share of the figure's size that an arm is longer than. */
const MIN_ARM = 0.12;

/** Wings are long beside the legs, broad and flat, and have feathers or struts along them in place of a hand. */
function isWing(survey: Survey, branch: Branch, legs: readonly Branch[]): boolean {
  const { rig, skin } = survey;
  const { path, points, bulk, length } = branch;
  const along = normalize(subtract(points[points.length - 1], points[0]));
  const chord = normalize(cross(along, Math.abs(along[1]) < 0.9 ? UP : [1, 0, 0]));
  const widths = [chord, cross(along, chord)].map((way) => extent(bulk, way)).map(([low, high]) => high - low);
  const isBroad =
    skin.count > 0 && Math.max(...widths) > 0.33 * length && Math.max(...widths) > 2 * Math.min(...widths);
  const struts = path.filter(
    (bone) => childrenOf(rig.bones)[bone].filter((child) => subtree(rig, child).length > 1).length > 1,
  );
  const signs = [
    legs.length > 0 && length > 1.8 * average(legs.map((leg) => leg.length)),
    isBroad,
    struts.length > 1,
    isNamed(rig, path, 'wing'),
  ];
  return signs.filter(Boolean).length >= 2;
}

/** Whether the trunk goes on up past a branch, as it does past an arm, and not past an ear. */
function isBelowHead({ rig, tips }: Survey, pairs: readonly BonePair[], { path, points, length }: Branch): boolean {
  const paired = new Set(pairs.flat());
  const beyond = subtree(rig, rig.bones[path[0]].parent).filter((bone) => bone >= 0 && !paired.has(bone));
  return beyond.length > 1 && beyond.some((bone) => tips[bone][1] > points[0][1] + 0.3 * length);
}

/** The branches above the legs that are arms or wings. */
export function upperLimbs(
  survey: Survey,
  pairs: readonly BonePair[],
  branches: readonly Branch[],
  legs: readonly Branch[],
): [Branch, 'arm' | 'wing'][] {
  const legLength = average(legs.map(({ length }) => length));
  const hasHand = (branch: Branch): boolean => forkOf(survey, branch) > 1;
  const spreads = ({ points, length }: Branch): boolean =>
    Math.abs(points[points.length - 1][0] - points[0][0]) > 0.5 * length;
  const hangs = ({ points, length }: Branch): boolean => points[0][1] - points[points.length - 1][1] > 0.5 * length;
  const isSkirt = (branch: Branch): boolean =>
    legs.some(({ points }) => distance(points[0], branch.points[0]) < 0.3 * legLength) &&
    hangs(branch) &&
    !hasHand(branch);
  const isLong = ({ length, path }: Branch): boolean =>
    length > MIN_ARM * survey.size || (path.length > 2 && length > 0.2 * legLength);
  const free = branches.filter((branch) => !legs.includes(branch) && isLong(branch) && !isSkirt(branch));
  const longest = Math.max(...free.map(({ length }) => length));
  // Arms leave the side of the trunk, where a cape leaves its back.
  const offSide = ({ path, points, length }: Branch): number =>
    Math.abs(points[0][2] - (survey.at[survey.rig.bones[path[0]].parent]?.[2] ?? 0)) / length;
  const armLikeness = (branch: Branch): number =>
    2 * Number(hasHand(branch)) +
    0.7 * Number(spreads(branch)) +
    0.5 * Number(isNamed(survey.rig, branch.path, 'hand')) +
    (2 * branch.length) / longest -
    Math.min(1, 8 * offSide(branch)) -
    depthOf(survey, branch);
  const main = best(free, armLikeness);
  if (!main) return [];
  // Whatever leaves the trunk beyond the shoulders is on the head.
  const girdles = [...(legs.length > 1 ? legs : [main]), ...free.filter(hasHand)];
  const shoulders = Math.max(...girdles.map((branch) => depthOf(survey, branch)));
  return free.flatMap((branch): [Branch, 'arm' | 'wing'][] => {
    const { path, length } = branch;
    const isOnTrunk = depthOf(survey, branch) <= shoulders;
    if (isOnTrunk && isWing(survey, branch, legs)) return [[branch, 'wing']];
    const isOnTorso = !isOnTrunk && path.length > 2 && length > 0.5 * legLength && isBelowHead(survey, pairs, branch);
    if (branch === main && (legs.length < 2 || isOnTorso)) return [[branch, 'arm']];
    if (hasHand(branch) && length > 0.5 * main.length) return [[branch, 'arm']];
    const isSpan =
      isOnTrunk && spreads(branch) && path.length > 1 && length > Math.max(0.7 * main.length, 0.5 * legLength);
    return isSpan ? [[branch, 'wing']] : [];
  });
}

/** The lines of bones that leave the trunk on the centre line, each from its top. */
function centreLines({ rig, isSolid, skin }: Survey, pairs: readonly BonePair[], limbs: readonly Limb[]): number[][] {
  const paired = new Set(pairs.flat());
  const hub = commonAncestor(
    rig,
    limbs.map(({ root }) => root),
  );
  const carriers = withAncestors(
    rig,
    limbs.map(({ root }) => root),
  ).filter((bone) => !paired.has(bone));
  const children = childrenOf(rig.bones).map((all) => all.filter((bone) => !paired.has(bone)));
  const countBelow = (bone: number): number =>
    Number(isSolid[bone]) * 1000 + chainFrom(rig, bone).length + subtree(rig, bone).length;
  return carriers
    .filter((bone) => bone >= hub || skin.count > 0)
    .flatMap((bone) => children[bone].filter((child) => !carriers.includes(child) && isSolid[child]))
    .map((top) => {
      const line: number[] = [];
      for (let bone: number | undefined = top; bone !== undefined; bone = best(children[bone], countBelow))
        line.push(bone);
      return line;
    });
}

function girth(flesh: readonly Vec3[]): number {
  const [low, high] = extent(flesh, [1, 0, 0]);
  return flesh.length > 0 ? high - low : 0;
}

/** Whether the last bone of a line only marks where the head ends. */
function endsInMarker({ rig, at, tips, skin }: Survey, line: readonly number[]): boolean {
  const [before, last] = line.slice(-2);
  if (last === undefined) return false;
  // Motion capture ends every line with one.
  if (skin.count === 0) return rig.look.kind === 'bones' || line.length > 2;
  return distance(at[last], tips[last]) < 1.6 * distance(at[before], at[last]) && line.length > 2;
}

/** The skull is the last broad bone above the neck, and no farther on than the bone that carries the eyes or the jaw. */
function headAlong(survey: Survey, line: readonly number[]): number {
  const { rig, flesh, at, size } = survey;
  const children = childrenOf(rig.bones);
  const hasFace = (bone: number): boolean =>
    children[bone].length > 1 &&
    (flesh[bone].length > 0 || children[bone].every((child) => distance(at[child], at[bone]) < 0.15 * size));
  const fork = line.findIndex((bone, index) => index > 0 && index < line.length - 1 && hasFace(bone));
  const hasJaw = fork >= 0 && girth(flesh[line[fork + 1]]) <= girth(flesh[line[fork]]);
  const upTo = hasJaw ? line.slice(0, fork + 1) : line.slice(0, endsInMarker(survey, line) ? -1 : undefined);
  const girths = upTo.map((bone, index) =>
    girth((index === upTo.length - 1 ? line.slice(index) : [bone]).flatMap((each) => flesh[each])),
  );
  const head = upTo[girths.findLastIndex((each) => each >= 0.45 * Math.max(...girths))];
  const isHolder = (bone: number): boolean =>
    children[bone].some((child) => distance(at[child], at[bone]) < 1e-3 * size && flesh[child].length > 0);
  const named = line.find((bone) => isNamed(rig, [bone], 'head') && !isHolder(bone));
  return named !== undefined && distance(at[named], at[head]) < 0.12 * size ? named : head;
}

/** The head, or −1, and the bones of each tail. The figure faces +Z. */
export function headAndTails(
  survey: Survey,
  pairs: readonly BonePair[],
  limbs: readonly Limb[],
): { head: number; tails: number[][] } {
  const { rig, at, tips, size, flesh } = survey;
  if (limbs.length === 0) return { head: -1, tails: [] };
  const lines = centreLines(survey, pairs, limbs);
  const tops = limbs.map(({ bones }) => at[bones[0]]);
  const centre = mean(tops);
  const endOf = (line: readonly number[]): Vec3 => tips[line[line.length - 1]];
  // Hair may hang from a head, so a line counts by the farthest that it gets up and forward.
  const lead = (line: readonly number[]): number =>
    Math.max(...line.map((bone) => dot(subtract(tips[bone], centre), [0, 1, 1])));
  const headward = (line: readonly number[]): number => {
    return lead(line) / size + 0.1 * lineage(rig, line[0]).length + 0.03 * Math.min(line.length, 3);
  };
  const neck = best(lines, headward);
  const isAhead = neck && lead(neck) > 0;
  const hindmost = quantile(
    tops.map(([, , z]) => z),
    0,
  );
  const hips = average(limbs.filter(({ kind }) => kind === 'leg').map(({ bones }) => at[bones[0]][1]));
  const tails = lines.filter((line) => {
    const points = [...line.map((bone) => at[bone]), endOf(line)];
    const length = pathLength(points);
    const trails = hindmost - endOf(line)[2] > 0.35 * length && at[line[0]][1] < 1.5 * hips;
    const isLong = line.filter((bone) => survey.isSolid[bone]).length > 1 && length > 0.1 * size;
    return !(isAhead && line === neck) && Number(trails) + Number(isLong) + Number(isNamed(rig, line, 'tail')) >= 2;
  });
  // A figure in one piece has its head on its chest, and perhaps an aerial on that.
  const isBroad =
    neck?.some((bone) => girth(flesh[bone]) >= 0.4 * girth(flesh[rig.bones[neck[0]].parent])) || neck?.length !== 1;
  return { head: isAhead && isBroad ? headAlong(survey, neck) : -1, tails };
}
