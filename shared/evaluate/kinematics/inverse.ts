import {
  frameAlong,
  fromAxisAngle,
  invert,
  multiply,
  type Quat,
  rotate,
  shortestTurn,
} from '../../base/math/quaternion.ts';
import { clamp } from '../../base/math/scalar.ts';
import {
  across,
  add,
  cross,
  distance,
  dot,
  length,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '../../base/math/vector.ts';
import { type ChannelValues, pickValues } from '../../edit/pose.ts';
import type { ContactPoint, Limb, PoseValues, Rig } from '../../model/rig/rig.ts';
import { channelsByBone, channelsOfBones } from '../../model/rig/structure.ts';
import { limbShape } from './limbShape.ts';
import { Poser } from './poser.ts';

/** Where a hand or foot should be, in stage space. */
export interface LimbGoal {
  readonly position: Vec3;
  /** The end bone's rotation. Without it, the wrist or ankle keeps its angles. */
  readonly rotation?: Quat;
  /** The point of the hand or foot to put at `position`, if not the wrist or ankle. */
  readonly point?: ContactPoint;
  /** Leaves a knee that is clearly bent backward as it is, where an animation is being touched up rather than posed. */
  readonly keepsBend?: boolean;
}

/** A knee nearer than this share of the limb's length to the line from hip to ankle does not show which way it bends. */
const NEARLY_STRAIGHT = 0.06;
/** In metres. */
const CLOSE_ENOUGH = 2e-5;
const MOST_PASSES = 8;

/** Turns a bone so that `tip` lies along `direction` from it, and the axis `hinge` becomes `newHinge`. */
function aim(poser: Poser, bone: number, tip: number, direction: Vec3, hinge: Vec3, newHinge: Vec3): void {
  const present = subtract(poser.origin(tip), poser.origin(bone));
  poser.turn(bone, multiply(frameAlong(direction, newHinge), invert(frameAlong(present, hinge))), present);
}

/** The axis about which the knee or elbow is bent. A straight or overstretched limb takes the rig's word for it. */
function presentHinge(poser: Poser, limb: Limb, keepsBend: boolean): Vec3 {
  const shape = limbShape(poser.rig, limb);
  const hip = poser.origin(limb.upper);
  const direction = normalize(subtract(poser.origin(limb.end), hip));
  const proper = normalize(cross(direction, rotate(poser.rotation(limb.upper), shape.hinge)));
  const knee = scale(across(subtract(poser.origin(limb.middle), hip), direction), 1 / shape.reach);
  const doubt = Math.max(0, NEARLY_STRAIGHT - length(knee));
  const backward = !keepsBend || doubt > 0 ? Math.max(0, -dot(knee, proper)) : 0;
  return normalize(cross(add(knee, scale(proper, 2 * backward + 4 * doubt)), direction));
}

/** Points a limb's two halves along two directions, bent about `newHinge`: see `LimbShape.hinge`. */
export function aimLimb(
  poser: Poser,
  limb: Limb,
  upper: Vec3,
  lower: Vec3,
  newHinge: Vec3,
  oldHinge: Vec3 = presentHinge(poser, limb, true),
): void {
  const hinge = rotate(invert(poser.rotation(limb.upper)), oldHinge);
  const carried = (): Vec3 => rotate(poser.rotation(limb.upper), hinge);
  aim(poser, limb.upper, limb.middle, upper, carried(), newHinge);
  aim(poser, limb.middle, limb.end, lower, carried(), newHinge);
}

/** The angle between sides `a` and `b` of a triangle, or the nearest to it if there is no such triangle. */
function cornerAngle(a: number, b: number, opposite: number): number {
  return Math.acos(clamp((a * a + b * b - opposite * opposite) / (2 * a * b || 1), -1, 1));
}

/** Opens an animal's hock when the knee alone would have to lock straight to cover `span`. */
function openHock(poser: Poser, limb: Limb, hock: number, span: number): void {
  const [hip, knee, joint, ankle] = [limb.upper, limb.middle, hock, limb.end].map((bone) => poser.origin(bone));
  const wanted = Math.max(1.03 * span - distance(hip, knee), 0);
  const [up, down] = [subtract(knee, joint), subtract(ankle, joint)];
  const angleFor = (side: number): number => cornerAngle(length(up), length(down), side);
  const opening = angleFor(wanted) - angleFor(distance(knee, ankle));
  if (opening > 0) poser.turn(hock, fromAxisAngle(normalize(cross(up, down)), opening), down);
}

function placeEnd(poser: Poser, limb: Limb, target: Vec3, keepsBend: boolean): void {
  const { hock, neutral, reach } = limbShape(poser.rig, limb);
  const hip = poser.origin(limb.upper);
  if (hock >= 0) openHock(poser, limb, hock, distance(hip, target));
  const [knee, ankle] = [poser.origin(limb.middle), poser.origin(limb.end)];
  const [thigh, shin] = [distance(hip, knee), distance(knee, ankle)];
  const present = normalize(subtract(ankle, hip));
  const direction = distance(hip, target) > 1e-9 ? normalize(subtract(target, hip)) : present;
  const span = clamp(distance(hip, target), Math.abs(thigh - shin) + 0.02 * reach, thigh + shin);

  // Carrying the hinge by way of the neutral direction makes the answer independent of the path taken, and leaves the
  // one direction at which it must spin where no limb can point.
  const middle = rotate(poser.rotation(poser.rig.bones[limb.upper].parent), neutral);
  const carry = multiply(shortestTurn(middle, direction), shortestTurn(present, middle));
  const oldHinge = presentHinge(poser, limb, keepsBend);
  const hinge = rotate(carry, oldHinge);
  const upper = rotate(fromAxisAngle(hinge, -cornerAngle(thigh, span, shin)), direction);
  aimLimb(poser, limb, upper, subtract(scale(direction, span), scale(upper, thigh)), hinge, oldHinge);
}

/** Poses a limb to meet a goal, or to stretch toward one that is out of reach. */
export function reachFor(poser: Poser, limb: Limb, goal: LimbGoal): void {
  // An arm without a twist axis can only turn its elbow over by bending it backward, so a clear bend is believed.
  const { position, rotation, point, keepsBend = limb.kind === 'arm' } = goal;
  const { lengthwise } = limbShape(poser.rig, limb);
  const before = pickValues(poser.values, channelsByBone(poser.rig)[limb.end]);
  const hold = (): void => {
    if (!rotation) return;
    for (const [channel, value] of before) poser.set(channel, value);
    poser.orient(limb.end, rotation, lengthwise, true);
  };
  const effector = (): Vec3 => (point ? poser.point(point) : poser.origin(limb.end));
  hold();
  // An ankle with two axes rolls with its shin, which moves a point of the sole, so that takes several passes.
  for (let pass = 0; pass < (point ? MOST_PASSES : 1) && distance(effector(), position) > CLOSE_ENOUGH; pass++) {
    placeEnd(poser, limb, add(poser.origin(limb.end), subtract(position, effector())), keepsBend);
    hold();
  }
}

/** The channels that inverse kinematics may change: those from the hip or shoulder down to the end bone. */
export function reachChannels(rig: Rig, limb: Limb): number[] {
  const bones: number[] = [];
  for (let bone = limb.end; bone >= limb.upper; bone = rig.bones[bone].parent) bones.unshift(bone);
  return channelsOfBones(rig, bones).filter((channel) => rig.channels[channel].kind === 'rotate');
}

/** Where a limb's hand or foot is: the goal that pins it while the body moves. */
export function presentGoal(rig: Rig, limb: Limb, pose: PoseValues): Required<Pick<LimbGoal, 'position' | 'rotation'>> {
  const poser = new Poser(rig, pose);
  return { position: poser.origin(limb.end), rotation: poser.rotation(limb.end) };
}

/**
 * Limb inverse kinematics, in the joints' own channels. During a drag, pass the pose that the drag began with.
 * @example setChangedValues(sequence, frame, solveLimb(rig, limb, sampleFrame(sequence, frame), { position }))
 */
export function solveLimb(rig: Rig, limb: Limb, pose: PoseValues, goal: LimbGoal): ChannelValues {
  const poser = new Poser(rig, pose);
  reachFor(poser, limb, goal);
  return pickValues(poser.values, reachChannels(rig, limb));
}
