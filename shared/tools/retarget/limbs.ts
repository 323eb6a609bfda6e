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
import { clamp, smoothStep } from '../../base/math/scalar.ts';
import { add, cross, distance, dot, normalize, scale, subtract, UP, type Vec3, ZERO } from '../../base/math/vector.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { kneeOf } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import { figureOf, isUpright } from './figure.ts';
import type { LimbPair, Match } from './match.ts';
import { followChain, setTurn } from './turns.ts';

/** From the hip or shoulder to the tip. */
export function lineOf(poser: Poser, limb: Limb): Vec3 {
  return subtract(poser.point(limb.tip), poser.origin(limb.bones[0]));
}

/** The upper and the lower half of a limb, as unit vectors. They are the same in a limb of one bone. */
export function halvesOf(poser: Poser, limb: Limb): Vec3[] {
  const [hip, knee, ankle] = [poser.origin(limb.bones[0]), poser.origin(kneeOf(limb)), poser.point(limb.tip)];
  return [subtract(limb.bones.length > 1 ? knee : ankle, hip), subtract(ankle, knee)].map(normalize);
}

function hingeOf(poser: Poser, limb: Limb): Vec3 {
  return rotate(poser.rotation(limb.bones[0]), limbShape(poser.rig, limb).hinge);
}

/** Where each half of a limb points at rest, and how it is twisted. */
export function restFrames(poser: Poser, limb: Limb): Quat[] {
  const { rest } = figureOf(poser.rig);
  return halvesOf(rest, limb).map((half) => frameAlong(half, hingeOf(rest, limb)));
}

function canTwist({ rig }: Poser, { bones: [upper] }: Limb): boolean {
  return channelsOfKind(rig, upper, 'rotate').length === 3;
}

/** A limb that cannot twist shows its hinge only by how it bends, and one that can should take that hinge. */
export function findsHinge({ from, to }: LimbPair, source: Poser, target: Poser): boolean {
  return !canTwist(source, from) && canTwist(target, to);
}

function posedFrames(pair: LimbPair, source: Poser, target: Poser): Quat[] {
  const { from } = pair;
  const halves = halvesOf(source, from);
  if (findsHinge(pair, source, target)) {
    const [bent, carried] = [cross(halves[0], halves[1]), hingeOf(source, from)];
    const trust = clamp(1 + 2 * dot(normalize(bent), carried), 0, 1);
    return halves.map((half) => frameAlong(half, add(scale(bent, trust), scale(carried, 0.15))));
  }
  return restFrames(source, from).map((rest, half) => {
    const frame = multiply(turnFromRest(source, half === 0 ? from.bones[0] : kneeOf(from)), rest);
    // Bones in between, and joints that slide, move a half off the line that its first bone gives.
    return multiply(shortestTurn(rotate(frame, UP), halves[half]), frame);
  });
}

/** How a limb has swung from rest as a whole. */
export function swingOf(poser: Poser, limb: Limb): Quat {
  const top = turnFromRest(poser, limb.bones[0]);
  return multiply(shortestTurn(rotate(top, lineOf(figureOf(poser.rig).rest, limb)), lineOf(poser, limb)), top);
}

/**
 * Arms, and people's legs, point as their leaders do, whatever pose each was modelled in. In any other limb the rest
 * pose is the creature's own shape, so it takes only its leader's change from rest.
 */
export function pointsAlike(match: Match, { from, to }: LimbPair): boolean {
  return to.kind === 'arm' || (to.kind === 'leg' && isUpright(match.from, from) && isUpright(match.to, to));
}

export function followClavicle({ from, to }: LimbPair, source: Poser, target: Poser): void {
  if (to.root !== to.bones[0] && from.root !== from.bones[0]) setTurn(target, to.root, turnFromRest(source, from.root));
}

/** Points a limb's halves as its leader's point, and then turns it by `extra`. Gives the lower half's turn. */
export function pointLimb(pair: LimbPair, source: Poser, target: Poser, extra: Quat = IDENTITY): Quat {
  const { from, to } = pair;
  const posed = posedFrames(pair, source, target);
  const whole = multiply(shortestTurn(rotate(posed[0], UP), lineOf(source, from)), posed[0]);
  const frames = to.bones.length === 1 ? [whole, whole] : posed;
  const turns = restFrames(target, to).map((rest, half) => multiply(extra, multiply(frames[half], invert(rest))));
  const halves = halvesOf(figureOf(target.rig).rest, to);
  for (const [half, bone] of to.bones.slice(0, 2).entries()) setTurn(target, bone, turns[half], halves[half]);
  for (const bone of to.bones.slice(2)) setTurn(target, bone, turns[1]);
  return turns[1];
}

/** Bends a leg as nearly as its bones allow, which leaves inverse kinematics little to do. */
export function shapeLeg(match: Match, pair: LimbPair, source: Poser, target: Poser): void {
  const { from, to } = pair;
  followClavicle(pair, source, target);
  if (pointsAlike(match, pair)) pointLimb(pair, source, target);
  else if (match.to.legRows.length > 1 && from.bones.length === to.bones.length) {
    followChain(source, from.bones, target, to.bones);
  } else {
    const swing = swingOf(source, from);
    for (const bone of to.bones) setTurn(target, bone, swing);
  }
}

/**
 * Swings a limb up from its top until none of some points that it carries is lower than `floor`.
 * @param outward Added to the limb's direction, to say which way one that hangs straight down goes.
 */
export function liftLimb(
  target: Poser,
  limb: Limb,
  points: readonly Vec3[],
  floor: number,
  outward: Vec3 = ZERO,
): void {
  const top = target.origin(limb.bones[0]);
  const rises = points.map((point) => {
    const slopeTo = (y: number): number => Math.asin(clamp((y - top[1]) / (distance(point, top) || 1), -1, 1));
    return slopeTo(Math.min(floor, top[1])) - slopeTo(point[1]);
  });
  // A figure that is under the floor itself, as a swimmer is, keeps its limbs there.
  const rise = Math.max(...rises, 0) * smoothStep((10 * top[1]) / figureOf(target.rig).legLength);
  const line = normalize(lineOf(target, limb));
  if (rise > 0) target.turn(limb.bones[0], fromAxisAngle(normalize(cross(add(line, outward), UP)), rise), line);
}
