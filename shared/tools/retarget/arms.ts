import { fromAxisAngle, invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { clamp, nearestTurn } from '../../base/math/scalar.ts';
import { across, cross, distance, dot, length, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { joinEnd } from '../../evaluate/kinematics/inverse.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { hasEndBone } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { lineage, subtree } from '../../model/rig/structure.ts';
import type { Adjustments } from './adjustments.ts';
import { centreOf, type Figure, figureOf } from './figure.ts';
import { digitsOf, followFingers } from './fingers.ts';
import { findsHinge, followClavicle, halvesOf, pointLimb, restFrames } from './limbs.ts';
import type { LimbPair, Match } from './match.ts';
import { setTurn, turnOf } from './turns.ts';

/** Bones do not show the flesh around them, so the hips' width, and the arm's length to the wrist and to the fingers, are taken to be this much more. */
const FLESH = { hips: 1.5, arm: 1.3, hand: 1.25 };
const MAX_FLARE = Math.PI / 4;

/** How far from the vertical an arm must hang to clear the hips and the floor, in radians. 0 for a person's build. */
const flareOf = memoize(({ rig, rest, legs }: Figure) =>
  memoize((arm: Limb): number => {
    const [shoulder, middle] = [rest.origin(arm.bones[0]), centreOf(rest, legs)];
    const hip = Math.max(...legs.map(({ bones }) => Math.abs(rest.origin(bones[0])[0] - middle[0])));
    const overhang = FLESH.hips * hip - Math.abs(shoulder[0] - middle[0]);
    const { reach } = limbShape(rig, arm);
    const fingers = digitsOf(rig, arm).flatMap(({ bones }) =>
      bones.map((bone) => distance(rest.origin(bone), rest.point(arm.tip))),
    );
    const room = clamp(shoulder[1] / Math.max(FLESH.arm * reach, FLESH.hand * (reach + Math.max(...fingers))), 0, 1);
    return clamp(Math.max(Math.atan2(overhang, Math.abs(shoulder[1] - middle[1])), Math.acos(room)), 0, MAX_FLARE);
  }),
);

/** Swings an arm toward straight out to the side: by the whole angle where it hangs, and not at all where it is there. */
function spreadOf(match: Match, { from, to }: LimbPair, source: Poser, degrees: number): Quat {
  const angle = (degrees * Math.PI) / 180 + Math.max(flareOf(match.to)(to) - flareOf(match.from)(from), 0);
  const outward = rotate(turnOf(source, match.from.chest), [from.side === 'right' ? -1 : 1, 0, 0]);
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
  const turnLike = (bone: number): Quat => multiply(spread, multiply(turnOf(source, bone), correction));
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
