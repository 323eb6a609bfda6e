import {
  frameAlong,
  fromAxisAngle,
  IDENTITY,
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
import { jointPoints } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { limbShape, segmentsOf } from './limbShape.ts';
import type { Poser } from './poser.ts';

// Bends a limb's chain so that its tip reaches a point. `inverse.ts` adds the foot or hand.

export interface Bending {
  /** A point that the knee or elbow turns toward, in stage space. */
  readonly pole?: Vec3;
  /** Leaves a knee that is clearly bent backward as it is, where an animation is being touched up rather than posed. */
  readonly keepsBend?: boolean;
}

/** A knee nearer than this share of the limb's length to the line from hip to ankle does not show which way it bends. */
const NEARLY_STRAIGHT = 0.06;
/** In radians: no joint of a longer chain is folded past this. */
const MAX_FOLD = 2.7;
const FOLD_STEPS = 16;
const HALVINGS = 24;

/** Turns a bone so that `tip` lies along `direction` from it, and the axis `hinge` becomes `newHinge`. */
function aim(poser: Poser, bone: number, tip: Vec3, direction: Vec3, hinge: Vec3, newHinge: Vec3): void {
  const present = subtract(tip, poser.origin(bone));
  poser.turn(bone, multiply(frameAlong(direction, newHinge), invert(frameAlong(present, hinge))), present);
}

/** The axis about which the knee or elbow is bent. A straight or overstretched limb takes the rig's word for it. */
export function presentHinge(poser: Poser, limb: Limb, keepsBend: boolean): Vec3 {
  const [upper, middle = upper] = limb.bones;
  const shape = limbShape(poser.rig, limb);
  const hip = poser.origin(upper);
  const direction = normalize(subtract(poser.point(limb.tip), hip));
  const proper = normalize(cross(direction, rotate(poser.rotation(upper), shape.hinge)));
  const knee = scale(across(subtract(poser.origin(middle), hip), direction), 1 / shape.reach);
  const doubt = Math.max(0, NEARLY_STRAIGHT - length(knee));
  const backward = !keepsBend || doubt > 0 ? Math.max(0, -dot(knee, proper)) : 0;
  return normalize(cross(add(knee, scale(proper, 2 * backward + 4 * doubt)), direction));
}

/** Points the first bone along `upper`, and all from the knee to the tip along `lower`. One bone goes between the two. */
export function aimChain(poser: Poser, limb: Limb, upper: Vec3, lower: Vec3, newHinge: Vec3, oldHinge: Vec3): void {
  const [first, second] = limb.bones;
  const hinge = rotate(invert(poser.rotation(first)), oldHinge);
  const carried = (): Vec3 => rotate(poser.rotation(first), hinge);
  if (second === undefined) {
    aim(poser, first, poser.point(limb.tip), add(normalize(upper), normalize(lower)), carried(), newHinge);
    return;
  }
  aim(poser, first, poser.origin(second), upper, carried(), newHinge);
  aim(poser, second, poser.point(limb.tip), lower, carried(), newHinge);
}

/** The angle between sides `a` and `b` of a triangle, or the nearest to it if there is no such triangle. */
function cornerAngle(a: number, b: number, opposite: number): number {
  return Math.acos(clamp((a * a + b * b - opposite * opposite) / (2 * a * b || 1), -1, 1));
}

/**
 * The turn from one direction of a limb to another. Going by way of the neutral direction makes it independent of the
 * path taken, and leaves the one direction at which it must spin where no limb can point.
 */
function swing(poser: Poser, limb: Limb, from: Vec3, to: Vec3): Quat {
  const neutral = rotate(poser.rotation(poser.rig.bones[limb.bones[0]].parent), limbShape(poser.rig, limb).neutral);
  return multiply(shortestTurn(neutral, to), shortestTurn(from, neutral));
}

/** The hinge that points the knee at a pole. A pole near the limb's own line says little, so `hinge` takes over there. */
function towardPole(poser: Poser, limb: Limb, direction: Vec3, hinge: Vec3, pole: Vec3): Vec3 {
  const wanted = cross(normalize(subtract(pole, poser.origin(limb.bones[0]))), direction);
  return normalize(add(wanted, scale(hinge, Math.max(0, NEARLY_STRAIGHT - length(wanted)))));
}

function bendKnee(
  poser: Poser,
  limb: Limb,
  direction: Vec3,
  wanted: number,
  { pole, keepsBend = false }: Bending,
): void {
  const [hip, knee, ankle] = jointPoints(limb).map((joint) => poser.point(joint));
  const [thigh, shin] = [distance(hip, knee), distance(knee, ankle)];
  const span = clamp(wanted, Math.abs(thigh - shin) + 0.02 * limbShape(poser.rig, limb).reach, thigh + shin);
  const oldHinge = presentHinge(poser, limb, keepsBend);
  const carried = rotate(swing(poser, limb, normalize(subtract(ankle, hip)), direction), oldHinge);
  const hinge = pole ? towardPole(poser, limb, direction, carried, pole) : carried;
  const upper = rotate(fromAxisAngle(hinge, -cornerAngle(thigh, span, shin)), direction);
  aimChain(poser, limb, upper, subtract(scale(direction, span), scale(upper, thigh)), hinge, oldHinge);
}

/** The first amount from 0 to 1 at which `miss` changes sign, or else 1. */
function firstRoot(miss: (amount: number) => number): number {
  const sign = Math.sign(miss(0));
  let [low, high] = [0, 1 / FOLD_STEPS];
  for (; sign * miss(high) > 0; [low, high] = [high, high + 1 / FOLD_STEPS]) {
    if (high >= 1) return 1;
  }
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (sign * miss(middle) > 0) low = middle;
    else high = middle;
  }
  return low;
}

/** Opens or folds all the joints of a longer chain together, so that it keeps its shape and covers `span`. */
function foldJoints(poser: Poser, limb: Limb, span: number): void {
  const { bones } = limb;
  const segments = segmentsOf(jointPoints(limb).map((joint) => poser.point(joint)));
  const opens = span > length(segments.reduce(add));
  // A chain that bends one way only must not curl past its own top.
  const maxCurl = (1.6 * Math.PI) / bones.length;
  const joints = limbShape(poser.rig, limb).folds.map((fold, above) => {
    const [from, to] = [normalize(segments[above]), normalize(segments[above + 1])];
    const bent = cross(from, to);
    const angle = Math.atan2(length(bent), dot(from, to));
    if (opens) return { axis: angle > 1e-9 ? normalize(bent) : fold, change: -angle };
    const usual = scale(rotate(poser.rotation(bones[above]), fold), Math.max(0, 4 * NEARLY_STRAIGHT - length(bent)));
    return { axis: normalize(add(bent, scale(usual, 2))), change: clamp(MAX_FOLD - angle, 0, maxCurl) };
  });
  const turnsAt = (amount: number): Quat[] => joints.map(({ axis, change }) => fromAxisAngle(axis, amount * change));
  const spanAt = (amount: number): number => {
    let [carried, reached] = [IDENTITY, segments[0]];
    for (const [above, turn] of turnsAt(amount).entries()) {
      carried = multiply(carried, turn);
      reached = add(reached, rotate(carried, segments[above + 1]));
    }
    return length(reached);
  };
  const turns = turnsAt(firstRoot((amount) => spanAt(amount) - span));
  // From the bottom up, so that each axis is still where it was measured.
  for (let joint = turns.length; joint > 0; joint--) poser.turn(bones[joint], turns[joint - 1], segments[joint]);
}

/** Brings a limb's tip to `target`, or as near as its length allows. */
export function bendChain(poser: Poser, limb: Limb, target: Vec3, bending: Bending): void {
  const [top] = limb.bones;
  const hip = poser.origin(top);
  const line = (): Vec3 => normalize(subtract(poser.point(limb.tip), hip));
  const span = distance(hip, target);
  const direction = span > 1e-9 ? normalize(subtract(target, hip)) : line();
  if (limb.bones.length === 2) {
    bendKnee(poser, limb, direction, span, bending);
    return;
  }
  if (limb.bones.length > 2) foldJoints(poser, limb, span);
  const oldHinge = presentHinge(poser, limb, true);
  const carried = rotate(swing(poser, limb, line(), direction), oldHinge);
  const hinge = bending.pole ? towardPole(poser, limb, direction, carried, bending.pole) : carried;
  aim(poser, top, poser.point(limb.tip), direction, oldHinge, hinge);
}
