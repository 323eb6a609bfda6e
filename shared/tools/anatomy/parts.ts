import { cross, distance, mean, normalize, subtract, UP, type Vec3 } from '../../base/math/vector.ts';
import { chainFrom } from '../../evaluate/kinematics/paths.ts';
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

/** The branches above the legs that are arms or wings. */
export function upperLimbs(
  survey: Survey,
  branches: readonly Branch[],
  legs: readonly Branch[],
): [Branch, 'arm' | 'wing'][] {
  const { size } = survey;
  const hasHand = (branch: Branch): boolean => forkOf(survey, branch) > 1;
  const hips = legs.length > 0 ? Math.min(...legs.map(({ points }) => points[0][1])) : -Infinity;
  const spreads = ({ points, length }: Branch): boolean =>
    Math.abs(points[points.length - 1][0] - points[0][0]) > 0.5 * length;
  const isSkirt = (branch: Branch): boolean =>
    branch.points[0][1] < 1.15 * hips && !spreads(branch) && !hasHand(branch);
  const free = branches.filter(
    (branch) => !legs.includes(branch) && branch.length > MIN_ARM * size && !isSkirt(branch),
  );
  const longest = Math.max(...free.map(({ length }) => length));
  const main = best(
    free,
    (branch) => 2 * Number(hasHand(branch)) + (2 * branch.length) / longest - depthOf(survey, branch),
  );
  if (!main) return [];
  // Whatever leaves the trunk beyond the shoulders is on the head.
  const shoulders = Math.max(...(legs.length > 1 ? legs : [main]).map((branch) => depthOf(survey, branch)));
  return free.flatMap((branch): [Branch, 'arm' | 'wing'][] => {
    const isOnTrunk = depthOf(survey, branch) <= shoulders;
    if (isOnTrunk && isWing(survey, branch, legs)) return [[branch, 'wing']];
    if ((branch === main && legs.length < 2) || (hasHand(branch) && branch.length > 0.5 * main.length))
      return [[branch, 'arm']];
    return isOnTrunk && spreads(branch) && branch.length > 0.7 * main.length && branch.path.length > 1
      ? [[branch, 'wing']]
      : [];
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
  const fork = line.findIndex((bone, index) => index > 0 && children[bone].length > 1 && index < line.length - 1);
  const hasJaw = fork >= 0 && girth(flesh[line[fork + 1]]) <= girth(flesh[line[fork]]);
  const upTo = hasJaw ? line.slice(0, fork + 1) : line.slice(0, endsInMarker(survey, line) ? -1 : undefined);
  const girths = upTo.map((bone, index) =>
    girth((index === upTo.length - 1 ? line.slice(index) : [bone]).flatMap((each) => flesh[each])),
  );
  const head = upTo[girths.findLastIndex((each) => each >= 0.6 * Math.max(...girths))];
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
  const headward = (line: readonly number[]): number => {
    const [, y, z] = subtract(endOf(line), centre);
    return (y + z) / size + 0.1 * lineage(rig, line[0]).length + 0.03 * Math.min(line.length, 3);
  };
  const neck = best(lines, headward);
  const isAhead = neck && endOf(neck)[1] + endOf(neck)[2] > centre[1] + centre[2];
  const hindmost = quantile(
    tops.map(([, , z]) => z),
    0,
  );
  const hips = average(limbs.filter(({ kind }) => kind === 'leg').map(({ bones }) => at[bones[0]][1]));
  const tails = lines.filter((line) => {
    const points = [...line.map((bone) => at[bone]), endOf(line)];
    const length = pathLength(points);
    const trails = hindmost - endOf(line)[2] > 0.35 * length && at[line[0]][1] < 1.5 * hips;
    const isLong = line.length > 1 && length > 0.1 * size;
    return !(isAhead && line === neck) && Number(trails) + Number(isLong) + Number(isNamed(rig, line, 'tail')) >= 2;
  });
  // A figure in one piece has its head on its chest, and perhaps an aerial on that.
  const isBroad =
    neck?.some((bone) => girth(flesh[bone]) >= 0.4 * girth(flesh[rig.bones[neck[0]].parent])) || neck?.length !== 1;
  return { head: isAhead && isBroad ? headAlong(survey, neck) : -1, tails };
}
