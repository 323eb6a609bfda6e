import { originOf } from '../../base/math/matrix.ts';
import { clamp, range } from '../../base/math/scalar.ts';
import {
  across,
  cross,
  dot,
  length,
  mean,
  normalize,
  scale,
  subtract,
  UNIT_VECTORS,
  type Vec3,
} from '../../base/math/vector.ts';
import { commonAncestor, lineage } from '../../model/rig/structure.ts';
import { type Branch, depthOf } from './branches.ts';
import { isNamed } from './names.ts';
import { average, extent, quantile, type Survey } from './survey.ts';
import type { Symmetry } from './symmetry.ts';

/** One way that the figure might stand. */
export interface Stance {
  readonly up: Vec3;
  /** The branches that reach the floor. */
  readonly legs: readonly Branch[];
  /** The height of their lowest point. */
  readonly floor: number;
  /** Whether they hold the trunk clear of the floor. */
  readonly stands: boolean;
  readonly score: number;
}

/** A branch reaches the floor if it ends within this share of its length from it. */
const NEAR_FLOOR = 0.12;
/** The same, where no skin shows how far it goes on past its last bone. */
const BONE_NEAR_FLOOR = 0.2;

/** The bones on the centre line between and beyond the limbs, without the roots that only carry them. */
function trunkPoints({ rig, at, flesh, isSolid }: Survey, { pairs }: Symmetry, branches: readonly Branch[]): Vec3[] {
  const sided = new Set(pairs.flat());
  for (const bone of range(at.length)) if (sided.has(rig.bones[bone].parent)) sided.add(bone);
  const hub = commonAncestor(
    rig,
    branches.map(({ path }) => path[0]),
  );
  const isBelowHub = (bone: number): boolean => bone !== hub && (hub < 0 || lineage(rig, bone).includes(hub));
  const trunk = range(at.length).filter((bone) => !sided.has(bone) && isSolid[bone]);
  const skin = trunk.flatMap((bone) => flesh[bone]);
  const carriesMore = (bone: number): boolean => rig.bones.some(({ parent }) => parent === bone);
  const bones = trunk.filter((bone) => isBelowHub(bone) && (rig.bones[bone].parent !== hub || carriesMore(bone)));
  return skin.length > 0 ? skin : bones.map((bone) => at[bone]);
}

/** Of the branches that reach the floor, those that are not long arms, or a skirt around other legs. */
function legsAmong(branches: readonly Branch[], up: Vec3, floor: number, near: number): Branch[] {
  const gapOf = (branch: Branch): number => extent(branch.bulk, up)[0] - floor;
  const low = branches.filter((branch) => gapOf(branch) < near * branch.length);
  const topOf = ({ points }: Branch): number => dot(points[0], up) - floor;
  const apart = (a: Vec3, b: Vec3): number => length(across(subtract(a, b), up));
  const footOf = ({ points }: Branch): Vec3 => points[points.length - 1];
  const hangsOver = (arm: Branch, leg: Branch): boolean =>
    topOf(arm) > 1.35 * topOf(leg) && topOf(arm) - topOf(leg) > apart(arm.points[0], leg.points[0]);
  const hangs = (branch: Branch): boolean => topOf(branch) > 0.7 * branch.length;
  const surrounds = (skirt: Branch, leg: Branch): boolean =>
    apart(footOf(leg), footOf(skirt)) < 0.25 * leg.length ||
    (hangs(skirt) && hangs(leg) && apart(leg.points[0], skirt.points[0]) < 0.25 * leg.length);
  // Legs come lower than a skirt does, and flare less.
  const rank = (branch: Branch): number => gapOf(branch) + 0.3 * apart(branch.points[0], footOf(branch));
  const legs: Branch[] = [];
  for (const branch of low.sort((a, b) => rank(a) - rank(b))) {
    if (!low.some((other) => hangsOver(branch, other)) && !legs.some((leg) => surrounds(branch, leg)))
      legs.push(branch);
  }
  return legs;
}

/** The share of the clips' moments at which a foot is at the height where feet mostly are. */
function steadiness({ clips }: Survey, { pairs }: Symmetry, legs: readonly Branch[], up: Vec3): number {
  const partners = new Map(pairs);
  const feet = legs.flatMap(({ path }) => path.slice(-2).flatMap((bone) => [bone, partners.get(bone) ?? bone]));
  const heights = clips.flat().map(({ pose }) => Math.min(...feet.map((bone) => dot(originOf(pose, bone), up))));
  const usual = quantile(heights, 0.4);
  return average(heights.map((height) => Number(Math.abs(height - usual) < 0.04 * legs[0].length)));
}

/** Each way up that is square to the figure's width, the likeliest first. `usual` is the way that such files have it. */
export function stancesOf(survey: Survey, symmetry: Symmetry, branches: readonly Branch[], usual: Vec3): Stance[] {
  const { sideways } = symmetry;
  if (branches.length === 0) return [{ up: usual, legs: [], floor: 0, stands: false, score: 0 }];
  const trunk = trunkPoints(survey, symmetry, branches);
  const shallowest = Math.min(...branches.map((branch) => depthOf(survey, branch)));
  const centre = mean(branches.map(({ points }) => points[0]));
  const ups = UNIT_VECTORS.filter((axis) => Math.abs(dot(axis, sideways)) < 0.5).flatMap((axis) => [
    axis,
    scale(axis, -1),
  ]);
  return ups
    .map((up): Stance => {
      const floor = Math.min(...branches.map(({ bulk }) => extent(bulk, up)[0]));
      const legs = legsAmong(branches, up, floor, survey.skin.count > 0 ? NEAR_FLOOR : BONE_NEAR_FLOOR);
      const reach = average(legs.map((leg) => leg.length));
      const clearance = (extent(trunk, up)[0] - floor) / reach;
      const rise = average(legs.map(({ points }) => extent(points, up)[1] - floor)) / reach;
      const forward = normalize(cross(sideways, up));
      const feet = legs.flatMap(({ bulk }) => bulk.filter((point) => dot(point, up) < floor + 0.2 * reach));
      const [back, front] = extent(feet, forward);
      const overhang = Math.max(0, back - dot(centre, forward), dot(centre, forward) - front) / reach;
      const stands = clearance > -0.15 && rise > 0.2 && overhang < 0.8;
      const score =
        (stands ? 0 : -2) +
        clamp(8 * clearance, -3, 1.5) +
        2 * rise -
        3 * Math.min(overhang, 1) +
        (clearance > 0 && rise > 0.2 ? 0.7 * Math.min(legs.length - 1, 3) : 0) +
        // Authors stand a figure on the origin, and hang its legs nearest to the root.
        1.5 * Math.exp(-Math.abs(floor) / (0.03 * survey.size)) +
        0.7 * Number(legs.some((leg) => depthOf(survey, leg) === shallowest)) +
        1.5 * steadiness(survey, symmetry, legs, up) +
        0.5 * Number(legs.some(({ path }) => isNamed(survey.rig, path, 'leg'))) +
        1.5 * Number(dot(up, usual) > 0.5);
      return { up, legs, floor, stands, score };
    })
    .sort((a, b) => b.score - a.score);
}
