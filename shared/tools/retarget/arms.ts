import { fromAxisAngle, invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { clamp, nearestTurn } from '../../base/math/scalar.ts';
import { across, cross, dot, length, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { joinEnd } from '../../evaluate/kinematics/inverse.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { hasEndBone } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { lineage, subtree } from '../../model/rig/structure.ts';
import type { Adjustments } from './adjustments.ts';
import { centreOf, type Figure, figureOf } from './figure.ts';
import { digitsOf, followFingers } from './fingers.ts';
import { findsHinge, followClavicle, halvesOf, liftLimb, pointLimb, restFrames } from './limbs.ts';
import type { LimbPair, Match } from './match.ts';
import { setTurn } from './turns.ts';

/** Bones do not show the flesh around them, so the hips' width and the arm's length are taken to be this much more. */
const FLESH = { hips: 1.5, arm: 1.3 };
const MAX_FLARE = Math.PI / 4;
/** As shares of the leg: how far over the floor a hand's bones stay, and how much nearer to it than its leader's it may go. */
const HAND_CLEARANCE = { most: 0.18, give: 0.03 };

/** How far from the vertical an arm must hang to clear the hips and the floor, in radians. 0 for a person's build. */
const flareOf = memoize(({ rig, rest, legs }: Figure) =>
  memoize((arm: Limb): number => {
    const [shoulder, middle] = [rest.origin(arm.bones[0]), centreOf(rest, legs)];
    const hip = Math.max(...legs.map(({ bones }) => Math.abs(rest.origin(bones[0])[0] - middle[0])));
    const overhang = FLESH.hips * hip - Math.abs(shoulder[0] - middle[0]);
    const room = clamp(shoulder[1] / (FLESH.arm * limbShape(rig, arm).reach), 0, 1);
    return clamp(Math.max(Math.atan2(overhang, Math.abs(shoulder[1] - middle[1])), Math.acos(room)), 0, MAX_FLARE);
  }),
);

/** Swings an arm toward straight out to the side: by the whole angle where it hangs, and not at all where it is there. */
function spreadOf(match: Match, { from, to }: LimbPair, source: Poser, degrees: number): Quat {
  const angle = (degrees * Math.PI) / 180 + Math.max(flareOf(match.to)(to) - flareOf(match.from)(from), 0);
  const outward = rotate(turnFromRest(source, match.from.chest), [from.side === 'right' ? -1 : 1, 0, 0]);
  const axis = cross(halvesOf(source, from)[0], outward);
  return fromAxisAngle(normalize(axis), angle * length(axis));
}

/** The bones that lie along a forearm only to share out the wrist's twist, each with how far along it is. */
const twistBonesOf = memoize((rig: Rig) =>
  memoize((arm: Limb): (readonly [bone: number, share: number])[] => {
    const { rest } = figureOf(rig);
    const forearm = arm.bones[arm.bones.length - 1];
    const line = subtract(rest.point(arm.tip), rest.origin(forearm));
    return subtree(rig, forearm).flatMap((bone) => {
      const offset = subtract(rest.origin(bone), rest.origin(forearm));
      const share = dot(offset, line) / dot(line, line);
      const isOnLine = share > 0.1 && share < 0.95 && length(across(offset, normalize(line))) < 0.05 * length(line);
      return isOnLine && !lineage(rig, bone).includes(arm.end) ? [[bone, share] as const] : [];
    });
  }),
);

function shareTwist(target: Poser, arm: Limb, forearm: Quat, hand: Quat, along: Vec3): void {
  const [x, y, z, w] = multiply(invert(forearm), hand);
  const twist = nearestTurn(2 * Math.atan2(dot([x, y, z], along), w), 0);
  for (const [bone, share] of twistBonesOf(target.rig)(arm)) {
    setTurn(target, bone, multiply(forearm, fromAxisAngle(along, share * twist)));
  }
}

export function followArm(match: Match, pair: LimbPair, source: Poser, target: Poser, adjustments: Adjustments): void {
  const { from, to } = pair;
  const spread = spreadOf(match, pair, source, adjustments.armSpacing);
  // A hand rests as its forearm does, so it takes the same correction for the other rest pose.
  const correction = multiply(restFrames(source, from)[1], invert(restFrames(target, to)[1]));
  const turnLike = (bone: number): Quat => multiply(spread, multiply(turnFromRest(source, bone), correction));
  followClavicle(pair, source, target);
  const forearm = pointLimb(pair, source, target, spread);
  if (hasEndBone(to)) {
    const hand = findsHinge(pair, source, target) ? forearm : turnLike(from.end);
    const along = halvesOf(match.to.rest, to)[1];
    shareTwist(target, to, forearm, hand, along);
    joinEnd(target, to);
    setTurn(target, to.end, hand, along);
  }
  followFingers(pair, source.rig, target, turnLike, adjustments.handShape);
}

function handPoints(poser: Poser, arm: Limb): Vec3[] {
  const fingers = digitsOf(poser.rig, arm).flatMap(({ bones }) => bones.slice(-1));
  return [poser.point(arm.tip), ...fingers.map((bone) => poser.origin(bone))];
}

/** The lowest that the target's hand may go on this frame, in metres. It reaches the floor only where its leader does. */
export function handFloorOf({ from, to }: Match, pair: LimbPair, source: Poser): number {
  const height = Math.min(...handPoints(source, pair.from).map(([, y]) => y)) / from.legLength;
  return to.legLength * Math.min(height - HAND_CLEARANCE.give, HAND_CLEARANCE.most);
}

/** Swings an arm out until its hand is no lower than `floor`. */
export function liftArm(target: Poser, arm: Limb, floor: number): void {
  const outward = rotate(turnFromRest(target, figureOf(target.rig).chest), [arm.side === 'right' ? -0.2 : 0.2, 0, 0]);
  liftLimb(target, arm, handPoints(target, arm), floor, outward);
}
