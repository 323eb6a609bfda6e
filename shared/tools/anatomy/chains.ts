import { originOf } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { distance, dot, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { type Branch, forkOf } from './branches.ts';
import { isNamed } from './names.ts';
import { best, pathLength, quantile, type Survey } from './survey.ts';

// Which bones of a branch are the clavicle, the joints that bend, and the foot or hand. The figure stands on the stage.

/** A limb by its bones alone: see `Limb`. */
export interface LimbBones {
  readonly root: number;
  readonly bones: readonly number[];
  readonly end: number;
}

/** In radians, 10°: a joint that never bends further is a twist bone. */
const STRAIGHT = 0.175;

function angleAt(before: Vec3, joint: Vec3, after: Vec3): number {
  return Math.acos(Math.min(1, dot(normalize(subtract(joint, before)), normalize(subtract(after, joint)))));
}

/** How far the joint at an index of the path bends, at rest or in the clips. */
function bendAt({ clips, size }: Survey, { path, points }: Branch, index: number): number {
  const [before, joint, after] = points.slice(index - 1, index + 2);
  if (Math.min(distance(before, joint), distance(joint, after)) < 1e-3 * size) return 0;
  const bones = path.slice(index - 1, index + 2);
  const moving = (bones.length < 3 ? [] : clips.flat()).map(({ pose }) =>
    angleAt(originOf(pose, bones[0]), originOf(pose, bones[1]), originOf(pose, bones[2])),
  );
  return Math.max(angleAt(before, joint, after), quantile(moving, 0.9) || 0);
}

/** `end` is an index of the path, or its length for a limb with no end bone. */
function limbBones({ path }: Branch, joints: readonly number[], end: number): LimbBones {
  const bones = joints.map((index) => path[index]);
  return { root: path[0], bones, end: path[end] ?? bones[bones.length - 1] };
}

/** The ankle is the first joint near the floor, or a higher one from which the foot runs forward. */
function ankleOf({ points, path, joined }: Branch): number {
  if (joined >= 0) return joined;
  const height = Math.max(...points.map(([, y]) => y));
  const summit = points.findIndex(([, y]) => y === height);
  const ankle = range(path.length).find((index) => {
    const [x, y, z] = subtract(points[index + 1], points[index]);
    const isFoot =
      index >= 2 &&
      points[index][1] < 0.45 * height &&
      Math.hypot(x, z) > 1.1 * Math.abs(y) &&
      points[index + 1][1] < 0.15 * height;
    return index > summit && (points[index][1] < 0.24 * height || (isFoot && points[0][1] > 0.7 * height));
  });
  return ankle ?? path.length;
}

export function legBones(survey: Survey, branch: Branch): LimbBones {
  const { points } = branch;
  const ankle = ankleOf(branch);
  const lengthFrom = (index: number): number => pathLength(points.slice(index, ankle + 1));
  // A pelvis bone is short, or starts on the centre line, or lies level above a whole leg.
  const isPelvis = (index: number): boolean => {
    const length = distance(points[index], points[index + 1]);
    const isLevel = Math.abs(points[index + 1][1] - points[index][1]) < 0.2 * length && ankle - index > 3;
    const isCentral = Math.abs(points[index][0]) < 0.05 * Math.abs(points[index + 1][0]);
    return length < 0.2 * lengthFrom(index + 1) || isLevel || isCentral;
  };
  let hip = 0;
  while (ankle - hip > 2 && isPelvis(hip)) hip++;
  const below = range(ankle).slice(hip + 1);
  const bent = below.filter((index) => bendAt(survey, branch, index) > STRAIGHT);
  const middle = best(below, (index) => -Math.abs(lengthFrom(index) - lengthFrom(hip) / 2));
  return limbBones(branch, [hip, ...(bent.length > 0 || middle === undefined ? bent : [middle])], ankle);
}

/** An arm has two bones of about one length, a shorter clavicle above them, and a hand below. */
export function armBones(survey: Survey, branch: Branch): LimbBones {
  const { rig, skin } = survey;
  const { path, points, joined } = branch;
  const count = Math.min(path.length, 14);
  const between = (from: number, to: number): number => pathLength(points.slice(from, to + 1));
  const bends = range(count).map((index) => (index === 0 ? 0 : bendAt(survey, branch, index)));
  const restBend = (index: number): number => angleAt(points[index - 1], points[index], points[index + 1]);
  const fork = forkOf(survey, branch);
  const off = (ratio: number, spread: number): number => Math.min(6, (Math.log(ratio) / spread) ** 2);
  const cost = ([shoulder, elbow, wrist]: readonly number[]): number => {
    const [upper, lower] = [between(shoulder, elbow), between(elbow, wrist)];
    const arm = upper + lower;
    const hand = between(wrist, path.length);
    if (!(upper > 0.1 * arm && lower > 0.1 * arm)) return Infinity;
    const skipped = range(wrist).filter((index) => index > shoulder && index !== elbow);
    const hasHand = wrist < path.length;
    const handCost = hand > 0.01 * arm ? off(hand / (0.33 * arm), 0.8) : skin.count > 0 ? 2 : 1;
    return (
      off(lower / upper / (hasHand ? 0.9 : 1.4), 0.45) +
      Math.min(4, (Math.max(0, between(0, shoulder) / arm - 0.4) / 0.2) ** 2) +
      // A last bone that stands square to the arm is something held.
      5 * Number(skin.count > 0 && hand < 0.01 * arm && elbow > 1 && restBend(elbow) > Math.PI / 2) +
      (hasHand ? handCost : 2) +
      skipped.reduce((sum, index) => sum + (bends[index] > 2 * STRAIGHT ? 4 : 0.6), 0) +
      (Math.abs(points[shoulder][0]) < 0.14 * arm ? 2 : 0) -
      (wrist === fork ? 2.5 : 0) -
      (hasHand && isNamed(rig, [path[wrist]], 'hand') && !isNamed(rig, [path[wrist - 1]], 'hand') ? 0.6 : 0) -
      (isNamed(rig, [path[elbow]], 'elbow') && !isNamed(rig, [path[elbow - 1]], 'elbow') ? 0.6 : 0)
    );
  };
  // The elbow is never past the bone that the fingers leave.
  const choices = range(count + 1)
    .filter((wrist) => joined < 0 || wrist === joined)
    .flatMap((wrist) => range(wrist).flatMap((elbow) => range(elbow).map((shoulder) => [shoulder, elbow, wrist])))
    .filter(([, elbow]) => fork < 0 || elbow <= fork)
    .filter((choice) => cost(choice) < Infinity);
  const [shoulder, elbow, wrist] = best(choices, (choice) => -cost(choice)) ?? [];
  if (elbow === undefined) return limbBones(branch, [0], joined < 0 ? Math.min(1, path.length) : joined);
  // Fingers that leave the forearm itself have no hand between them.
  return limbBones(branch, [shoulder, elbow], elbow === fork ? path.length : wrist);
}

/** A wing or a tail bends at every joint. */
export function flexibleBones(path: readonly number[]): LimbBones {
  return { root: path[0], bones: path.length > 2 ? path.slice(0, -1) : path, end: path[path.length - 1] };
}
