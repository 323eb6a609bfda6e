import { rotate, slerp } from '../../base/math/quaternion.ts';
import { clamp, lastAtMost } from '../../base/math/scalar.ts';
import { add, distance, subtract, type Vec3 } from '../../base/math/vector.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { bonesToEnd, hasEndBone, jointPoints } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { figureOf } from './figure.ts';
import { followClavicle, liftLimb } from './limbs.ts';
import type { LimbPair } from './match.ts';
import { levelled, setTurn, turnAt, uprightness } from './turns.ts';

// Wings and tails.

/** As a share of the leg: how far over the floor a tail's bones stay, for its thickness. */
const TAIL_CLEARANCE = 0.12;

/** Where each bone starts, and where the last one ends. An end bone is taken to be as long as the one before it. */
function pointsOf(poser: Poser, limb: Limb): Vec3[] {
  const points = jointPoints(limb).map((joint) => poser.point(joint));
  if (!hasEndBone(limb)) return points;
  const { rest } = figureOf(poser.rig);
  const beyond = subtract(rest.point(limb.tip), rest.origin(limb.bones[limb.bones.length - 1]));
  return [...points, add(poser.point(limb.tip), rotate(turnFromRest(poser, limb.end), beyond))];
}

/** How far along a limb the middle of each bone is, from 0 to 1. */
function middlesOf({ rig }: Poser, limb: Limb): number[] {
  const points = pointsOf(figureOf(rig).rest, limb);
  const lengths = points.slice(1).map((point, bone) => distance(point, points[bone]) + 1e-6);
  const sum = (count: number): number => lengths.slice(0, count).reduce((total, each) => total + each, 0);
  return lengths.map((own, bone) => (sum(bone) + own / 2) / sum(lengths.length));
}

/** Each bone turns as the same stretch of its leader does. */
export function followAppendage(pair: LimbPair, source: Poser, target: Poser): void {
  followClavicle(pair, source, target);
  const [theirs, ours] = [middlesOf(source, pair.from), middlesOf(target, pair.to)];
  for (const [index, bone] of bonesToEnd(pair.to).entries()) {
    const below = Math.max(lastAtMost(theirs, ours[index]), 0);
    const between = clamp((ours[index] - theirs[below]) / ((theirs[below + 1] ?? Infinity) - theirs[below]), 0, 1);
    setTurn(target, bone, turnAt(source, bonesToEnd(pair.from), below + between));
  }
}

/** A tail with none to follow stays level while the figure is upright, since a long one would magnify each tilt of the hips. */
export function steadyTail(target: Poser, { bones: [top] }: Limb): void {
  const carried = turnFromRest(target, target.rig.bones[top].parent);
  setTurn(target, top, slerp(carried, levelled(carried), uprightness(carried)));
}

/** Raises a tail from its root until it is out of the floor, or no lower than it rests. */
export function liftTail(target: Poser, tail: Limb): void {
  const { rest, legLength } = figureOf(target.rig);
  const restHeights = pointsOf(rest, tail).map(([, y]) => y);
  liftLimb(target, tail, pointsOf(target, tail).slice(1), Math.min(TAIL_CLEARANCE * legLength, ...restHeights));
}
