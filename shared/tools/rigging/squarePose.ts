import { type Matrices, orientationOf, originOf } from '../../base/math/matrix.ts';
import {
  angleBetween,
  fromAxisAngle,
  fromBasis,
  invert,
  multiply,
  type Quat,
  rotate,
  shortestTurn,
  slerp,
} from '../../base/math/quaternion.ts';
import {
  cross,
  distance,
  dot,
  FORWARD,
  length,
  normalize,
  scale,
  subtract,
  UNIT_VECTORS,
  UP,
  type Vec3,
} from '../../base/math/vector.ts';
import { localTransform } from '../../evaluate/kinematics/forward.ts';
import { joinEnd } from '../../evaluate/kinematics/inverse.ts';
import { chainFrom } from '../../evaluate/kinematics/longestBranches.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { hasEndBone, jointPoints, limbsOfKind } from '../../model/rig/limb.ts';
import type { Bone, Limb, Rig } from '../../model/rig/rig.ts';
import { childrenOf, lineage } from '../../model/rig/structure.ts';
import { best } from '../anatomy/survey.ts';
import type { BonePair } from '../anatomy/symmetry.ts';
import { withChannels } from './channels.ts';
import { restBone } from './skeleton.ts';

// Mirroring, retargeting and gaits need a rest pose that stands square. This makes one for a file that has none.

const DIRECTIONS = UNIT_VECTORS.flatMap((axis) => [axis, scale(axis, -1)]);
/** The 24 rotations that take axes to axes. */
const SQUARE_TURNS = DIRECTIONS.flatMap((y) =>
  DIRECTIONS.filter((z) => dot(y, z) === 0).map((z) => fromBasis(cross(y, z), y, z)),
);

function reflected([x, y, z]: Vec3): Vec3 {
  return [-x, y, z];
}

function reflectedTurn([x, y, z, w]: Quat): Quat {
  return [x, -y, -z, w];
}

/**
 * The right bone's axes as the mirror image of the left one sees them. Most programs make that a turn of axes to axes.
 * The ways to their children, which no pose changes, narrow it down.
 */
function axesRelation(poser: Poser, [left, right]: BonePair, partners: ReadonlyMap<number, number>): Quat {
  const posed = multiply(invert(reflectedTurn(poser.rotation(left))), poser.rotation(right));
  const inside = (bone: number, child: number): Vec3 =>
    rotate(invert(poser.rotation(bone)), subtract(poser.origin(child), poser.origin(bone)));
  const ways = childrenOf(poser.rig.bones)[left].flatMap((child) => {
    const other = partners.get(child) ?? (left === right ? child : -1);
    return other < 0 ? [] : [[inside(right, other), reflected(inside(left, child))]];
  });
  const longest = best(ways, ([from]) => length(from));
  const [from, to] = longest && length(longest[0]) > 1e-9 ? longest : [];
  const slack = from ? 0.14 * length(from) : Infinity;
  const fitting = SQUARE_TURNS.filter((turn) =>
    ways.every(([own, image]) => distance(rotate(turn, own), image) <= slack),
  );
  const nearest = best(fitting, (turn) => -angleBetween(turn, posed));
  if (nearest && angleBetween(nearest, posed) < (from ? Math.PI : 0.7)) return nearest;
  return from && to ? multiply(shortestTurn(rotate(posed, from), to), posed) : posed;
}

/** Turns each pair of bones to the mean of the one and the other's mirror image. */
function evenOut(poser: Poser, pairs: readonly BonePair[]): void {
  const { rig } = poser;
  const partners = new Map(pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]));
  const carriers = lineage(rig, rig.body).slice(1);
  const centre = [...rig.bones.keys()].filter(
    (bone) => !carriers.includes(bone) && lineage(rig, bone).every((each) => !partners.has(each)),
  );
  const targets = new Map<number, Quat>();
  for (const pair of [...centre.map((bone): BonePair => [bone, bone]), ...pairs]) {
    const [left, right] = pair.map((bone) => poser.rotation(bone));
    const relation = axesRelation(poser, pair, partners);
    const even = slerp(left, reflectedTurn(multiply(right, invert(relation))), 0.5);
    targets.set(pair[1], multiply(reflectedTurn(even), relation)).set(pair[0], even);
  }
  for (const [bone, rotation] of [...targets].sort((a, b) => a[0] - b[0])) poser.orient(bone, rotation, UP);
  for (const limb of rig.limbs) joinEnd(poser, limb);
}

function point(poser: Poser, bone: number, toward: Vec3, direction: Vec3): void {
  const present = subtract(toward, poser.origin(bone));
  if (length(present) > 1e-9) poser.turn(bone, shortestTurn(present, direction));
}

/** Unbends a limb from its end upward, which keeps the way that its joints hinge, and then points it. */
function straighten(poser: Poser, limb: Limb, direction: Vec3): void {
  const joints = jointPoints(limb);
  const tip = (): Vec3 => poser.point(limb.tip);
  for (let index = limb.bones.length - 1; index > 0; index--) {
    point(poser, limb.bones[index], tip(), subtract(poser.point(joints[index]), poser.point(joints[index - 1])));
  }
  point(poser, limb.bones[0], tip(), direction);
}

/** Turns a foot as it is when it is lowest in the clips, and so flat on the floor, with its toes ahead. */
function flatten(poser: Poser, leg: Limb, poses: readonly Matrices[]): void {
  const foot = chainFrom(poser.rig, leg.end);
  const flat = best(poses, (pose) => -originOf(pose, leg.end)[1] - originOf(pose, foot[1] ?? leg.end)[1]);
  if (!flat || !hasEndBone(leg)) return;
  for (const bone of foot) poser.orient(bone, orientationOf(flat, bone), UP);
  const [x, , z] = subtract(poser.origin(foot[foot.length - 1]), poser.origin(leg.end));
  const reach = distance(poser.origin(leg.bones[0]), poser.origin(leg.end));
  if (Math.hypot(x, z) > 0.02 * reach) poser.turn(leg.end, fromAxisAngle(UP, -Math.atan2(x, z)));
}

/** Takes out what is left of a pose between a bone and its parent, where their axes are nearly square to each other. */
function squareToParent(poser: Poser, bone: number): void {
  const parent = poser.rotation(poser.rig.bones[bone].parent);
  const local = multiply(invert(parent), poser.rotation(bone));
  const square = best(SQUARE_TURNS, (turn) => -angleBetween(turn, local));
  if (square) poser.orient(bone, multiply(parent, square), UP);
}

/** Turns a bone of a capture's trunk so that its axes are square, the next one is above it, and left is left. */
function squareTrunkBone(poser: Poser, bone: number, above: number): void {
  const { rig } = poser;
  const near = poser.rotation(bone);
  const inside = (other: number): Vec3 =>
    normalize(rotate(invert(poser.rotation(bone)), subtract(poser.origin(other), poser.origin(bone))));
  const sides = rig.limbs.filter(({ root, side }) => side !== 'centre' && rig.bones[root].parent === bone);
  const score = (turn: Quat): number =>
    100 * (rotate(turn, inside(above))[1] - Math.abs(rotate(turn, inside(above))[0])) +
    10 * sides.reduce((sum, { root, side }) => sum + (side === 'left' ? 1 : -1) * rotate(turn, inside(root))[0], 0) -
    angleBetween(turn, near);
  poser.orient(bone, best(SQUARE_TURNS, score) ?? near, UP);
}

function standUpright(poser: Poser, poses: readonly Matrices[]): void {
  const { rig } = poser;
  const { pelvis, spine, neck, head } = rolesOf(rig);
  const trunk = [pelvis, ...spine, ...neck, ...(head < 0 ? [] : [head])];
  // Motion capture's bones have no axes of their own, so in its T-pose all are square.
  const isCapture = rig.look.kind === 'bones';
  for (const [index, above] of trunk.slice(1).entries()) {
    const bone = trunk[index];
    const rise = normalize(subtract(poser.origin(above), poser.origin(bone)));
    if (isCapture) squareTrunkBone(poser, bone, above);
    else if (dot(rise, UP) > 0.5) point(poser, bone, poser.origin(above), UP);
  }
  if (isCapture && head >= 0) squareToParent(poser, head);
  for (const arm of limbsOfKind(rig, 'arm')) {
    if (isCapture && arm.root !== arm.bones[0]) squareToParent(poser, arm.root);
    straighten(poser, arm, [arm.side === 'left' ? 1 : -1, 0, 0]);
    if (isCapture && hasEndBone(arm)) squareToParent(poser, arm.end);
  }
  for (const leg of limbsOfKind(rig, 'leg')) {
    straighten(poser, leg, scale(UP, -1));
    flatten(poser, leg, poses);
  }
}

/**
 * A read rig's bones in a symmetrical pose. Only `joints` turn.
 * @param poses Given for a person with no pose of its own, who is then stood in a T. They show how its feet lie flat.
 */
export function squaredBones(
  rig: Rig,
  pairs: readonly BonePair[],
  joints: readonly number[],
  poses?: readonly Matrices[],
): Bone[] {
  const poser = new Poser(withChannels(rig, pairs, { rotate: new Set(joints), move: new Set(), scale: new Set() }, []));
  if (poses) standUpright(poser, poses);
  evenOut(poser, pairs);
  // The stage was turned to the pose. The new rest faces along an axis of the file.
  const ahead = rotate(invert(rig.stage.rotation), FORWARD);
  const square = best(DIRECTIONS, (axis) => dot(axis, ahead)) ?? ahead;
  if (poses) poser.turn(rig.body, shortestTurn(FORWARD, rotate(rig.stage.rotation, square)));
  return rig.bones.map(({ name, parent }, bone) =>
    restBone(name, parent, localTransform(poser.rig, bone, poser.values)),
  );
}
