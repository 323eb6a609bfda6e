import type { Matrices } from '../../base/math/matrix.ts';
import { rotate } from '../../base/math/quaternion.ts';
import { clamp, range } from '../../base/math/scalar.ts';
import { distance, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { chainFrom } from '../../evaluate/kinematics/longestBranches.ts';
import { bonesToEnd, hasEndBone, jointPoints } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { contactPlace } from '../../model/rig/skin.ts';
import { commonAncestor, lineage, subtree } from '../../model/rig/structure.ts';
import { rightByName } from './names.ts';
import { average, backToRest, extent, type Survey } from './survey.ts';

// Each sign gives a vote from −1 to 1 on whether a figure that stands on the stage faces +Z.

const FORWARD: Vec3 = [0, 0, 1];

function vote(value: number, clear: number): number {
  return clamp(value / clear, -1, 1) || 0;
}

function reachOf({ rig }: Survey, limb: Limb): number {
  const joints = jointPoints(limb).map((joint) => contactPlace(restMatrices(rig), joint));
  return joints.slice(1).reduce((sum, joint, index) => sum + distance(joint, joints[index]), 0);
}

/** Feet reach farther ahead of the ankle than behind it. */
function toes(survey: Survey, leg: Limb): number {
  const { rig, at, flesh, skin } = survey;
  const foot = subtree(rig, leg.end);
  const ankle = hasEndBone(leg) ? at[leg.end] : at[leg.bones[leg.bones.length - 1]];
  const low = foot.flatMap((bone) => flesh[bone]).filter(([, y]) => y < 0.25 * reachOf(survey, leg));
  const [back, front] = extent(skin.count > 0 ? low : foot.map((bone) => at[bone]), FORWARD);
  return vote((back + front) / 2 - ankle[2], 0.05 * reachOf(survey, leg));
}

/** How far the first joint below the hip or shoulder sticks out forward in a pose, as a share of the limb's length. */
export function kneeOffset(survey: Survey, limb: Limb, pose: Matrices): number {
  if (limb.bones.length < 2) return 0;
  const [hip, knee, ankle] = jointPoints(limb).map((joint) => contactPlace(pose, joint));
  const [upper, lower] = [subtract(knee, hip), subtract(ankle, knee)].map(normalize);
  const offset = rotate(backToRest(survey.rig, pose, limb.bones[0]), subtract(upper, lower));
  return offset[2] / 4;
}

/** Of two feet, the lower one is carried backward. */
function stride({ rig, clips }: Survey, pair: readonly Limb[]): number {
  const hub = commonAncestor(
    rig,
    pair.map(({ root }) => root),
  );
  if (pair.length !== 2 || hub < 0) return 0;
  const samples = clips.flat().map(({ pose, next }) => {
    const [now, then] = [pose, next].map((each) =>
      subtract(contactPlace(each, pair[0].tip), contactPlace(each, pair[1].tip)),
    );
    return now[1] * rotate(backToRest(rig, pose, hub), subtract(then, now))[2];
  });
  return average(samples) / average(samples.map(Math.abs)) || 0;
}

/** A trunk that lies level runs from the root of the hierarchy to the shoulders, and a tail is a long plain chain. */
function trunk({ rig, at, size, flesh }: Survey, limbs: readonly Limb[]): number[] {
  const deepest = limbs.reduce((a, b) => (lineage(rig, b.root).length > lineage(rig, a.root).length ? b : a));
  const inLimbs = new Set(limbs.flatMap(({ root, end }) => [...subtree(rig, root), ...subtree(rig, end)]));
  const line = lineage(rig, deepest.root).filter((bone) => !inLimbs.has(bone));
  const hips = line.findLast(
    (bone) => rig.bones.filter(({ parent }) => parent === bone).length > 1 && at[bone][1] > 0.3 * at[line[0]][1],
  );
  if (hips === undefined) return [0, 0];
  const run = subtract(at[line[0]], at[hips]);
  const hasFlesh = (bone: number): boolean =>
    flesh.every((each) => each.length === 0) || subtree(rig, bone).some((each) => flesh[each].length > 0);
  const ends = range(at.length)
    .filter(
      (bone) => line.includes(rig.bones[bone].parent) && !line.includes(bone) && !inLimbs.has(bone) && hasFlesh(bone),
    )
    .map((top) => ({ chain: chainFrom(rig, top), count: subtree(rig, top).length }))
    .map(({ chain, count }) => ({
      way: subtract(at[chain[chain.length - 1]], at[chain[0]]),
      forks: count > chain.length,
      count,
    }))
    .filter(({ way }) => Math.abs(way[2]) > 0.05 * size);
  // A head is carried higher than a tail, and has ears, eyes or a jaw.
  const heads = ends.map(
    ({ way, forks }) => Math.sign(way[2]) * (0.5 * vote(way[1], 0.3 * Math.abs(way[2])) + (forks ? 0.6 : -0.4)),
  );
  return [
    Math.abs(run[2]) > 0.5 * Math.abs(run[1]) ? vote(run[2], 0.1 * size) : 0,
    vote(
      heads.reduce((a, b) => a + b, 0),
      1,
    ),
  ];
}

/** Above 0 if the figure faces +Z. Within about 0.5 of 0, the signs are missing or disagree. */
export function facingScore(survey: Survey, limbs: readonly Limb[]): number {
  const { rig, at, clips } = survey;
  const legs = limbs.filter(({ kind }) => kind === 'leg');
  const arms = limbs.filter(({ kind }) => kind === 'arm');
  if (legs.length === 0) return 0;
  const poses = clips.flat().map(({ pose }) => pose);
  const bend = (some: readonly Limb[], among: readonly Matrices[]): number =>
    average(some.flatMap((limb) => among.map((pose) => kneeOffset(survey, limb, pose))));
  const named = rightByName(rig);
  const sides = limbs.flatMap(bonesToEnd).flatMap((bone) => {
    const right = named.get(bone);
    return right === undefined ? [] : [Math.sign(at[bone][0] - at[right][0])];
  });
  // A quadruped's elbows and knees point at each other, so only two legs tell by their knees.
  const knees = legs.length === 2 ? legs : [];
  const rows = range(legs.length >> 1).map((row) => legs.slice(2 * row, 2 * row + 2));
  const [spine, head] = trunk(survey, limbs);
  return (
    2 * average(legs.map((leg) => toes(survey, leg))) +
    2 * vote(bend(knees, poses), 0.05) +
    0.7 * vote(bend(knees, [restMatrices(rig)]), 0.04) -
    0.7 * vote(bend(arms, [restMatrices(rig), ...poses]), 0.05) +
    0.8 * vote(average(rows.map((row) => stride(survey, row))), 0.5) +
    1.5 * spine +
    1.5 * head +
    0.7 * average(sides)
  );
}
