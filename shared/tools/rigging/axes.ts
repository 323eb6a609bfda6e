import type { RotationOrder } from '../../base/math/euler.ts';
import { orientationOf } from '../../base/math/matrix.ts';
import { IDENTITY, invert, multiply, type Quat, rotate, shortestTurn, slerp } from '../../base/math/quaternion.ts';
import { spreadFrames } from '../../base/math/scalar.ts';
import { add, length, mainAxis, nearestAxis, subtract, UNIT_VECTORS, type Vec3, ZERO } from '../../base/math/vector.ts';
import { parentSpace, restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import { longestBranches } from '../../evaluate/kinematics/longestBranches.ts';
import type { Bone, Rig } from '../../model/rig/rig.ts';
import type { BonePair } from '../anatomy/symmetry.ts';
import { restTransform } from './skeleton.ts';
import type { TakeTrack } from './take.ts';

const ORDERS: readonly RotationOrder[] = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];
/** By the axis that a bone lies along: its usual swing first, and its twist last. */
const USUAL_ORDERS: readonly RotationOrder[] = [ORDERS[3], ORDERS[1], ORDERS[0]];
/** The body may face any way. */
const BODY_ORDER = ORDERS[2];
/** An arm that rests sideways is lowered by a quarter turn, then swung forward by another. */
const SHOULDER_ORDER = ORDERS[4];
/** The sine of the middle angle, 60°, beyond which a joint is too near gimbal lock to keep its usual order. */
const NEAR_LOCK = 0.866;

function reflected([x, y, z]: Vec3): Vec3 {
  return [-x, y, z];
}

function boneDirection(rig: Rig, bone: number): Vec3 {
  const at = restOrigins(rig);
  const { next } = longestBranches(rig)[bone];
  const [from, to] = next < 0 ? [rig.bones[bone].parent, bone] : [bone, next];
  return from < 0 ? ZERO : subtract(at[to], at[from]);
}

/** The direction of the left bone of a pair, evened out with its partner's. */
function pairDirection(rig: Rig, [left, right]: BonePair): Vec3 {
  return add(boneDirection(rig, left), reflected(boneDirection(rig, right)));
}

/**
 * The same rest pose, with each bone's channels turning about the stage's axes, whatever its own axes are. In a pair,
 * those axes are tilted so that one lies along the bone, by mirrored amounts.
 */
export function alignedBones(rig: Rig, pairs: readonly BonePair[]): Bone[] {
  const tilts = rig.bones.map(() => IDENTITY);
  for (const pair of pairs) {
    const direction = pairDirection(rig, pair);
    if (length(direction) < 1e-6) continue;
    const [x, y, z, w] = shortestTurn(nearestAxis(direction), direction);
    tilts[pair[0]] = [x, y, z, w];
    tilts[pair[1]] = [x, -y, -z, w];
  }
  return rig.bones.map((bone, index) => {
    const parent = orientationOf(...parentSpace(rig, index, restMatrices(rig)));
    const pre = multiply(invert(parent), tilts[index]);
    // A parent with a scale of 0 has no orientation.
    if (pre.some(Number.isNaN)) return bone;
    return { ...bone, pre, post: multiply(invert(pre), restTransform(bone).rotation) };
  });
}

export function usualOrder(rig: Rig, pair: BonePair): RotationOrder {
  if (pair[0] === rig.body || rig.bones[pair[0]].parent < 0) return BODY_ORDER;
  const axis = mainAxis(pair[0] === pair[1] ? boneDirection(rig, pair[0]) : pairDirection(rig, pair));
  return axis === 0 && rig.limbs.some(({ bones }) => bones[0] === pair[0]) ? SHOULDER_ORDER : USUAL_ORDERS[axis];
}

/** What a bone's channels must give over a motion: at its keys, and between them if they are few. */
export function turnsOf({ pre, post }: Bone, motion: TakeTrack<Quat>): Quat[] {
  const turns = spreadFrames(motion.frames.length - 1, 400).map((key) =>
    multiply(multiply(invert(pre), motion.at(motion.frames[key])), invert(post)),
  );
  if (turns.length > 40) return turns;
  return turns.flatMap((turn, key) => [0, 0.25, 0.5, 0.75].map((along) => slerp(turn, turns[key + 1] ?? turn, along)));
}

/** `usual`, unless these turns bring it near gimbal lock: then the order that stays farthest from it. */
export function safestOrder(usual: RotationOrder, turns: readonly Quat[]): RotationOrder {
  const risk = ([first, , third]: RotationOrder): number =>
    turns.reduce((most, turn) => Math.max(most, Math.abs(rotate(turn, UNIT_VECTORS[third])[first])), 0);
  if (risk(usual) < NEAR_LOCK) return usual;
  const risks = ORDERS.map(risk);
  return ORDERS[risks.indexOf(Math.min(...risks))];
}
