import { originOf, rotationOf } from '../../base/math/matrix.ts';
import { moved, ORIGIN, type Placement } from '../../base/math/placement.ts';
import { headingOf, invert, multiply, type Quat } from '../../base/math/quaternion.ts';
import { nearestTurn } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { standingHeight } from '../../model/rig/shape.ts';
import { lineage } from '../../model/rig/structure.ts';

/** A bone above the body that rests under this share of the figure's height lies on the floor. */
const FLOOR_SHARE = 0.15;

/** The squared cosine of half of 60°. A bone that is tilted further has no heading to speak of. */
const MIN_UPRIGHTNESS = 0.75;

/** The bone that a model itself moves over the floor: the last above the body that lies on it. −1 if there is none. */
export const ownRootOf = memoize((rig: Rig): number => {
  const isOnFloor = (bone: number): boolean =>
    Math.abs(originOf(restMatrices(rig), bone)[1]) < FLOOR_SHARE * standingHeight(rig);
  return lineage(rig, rig.body).slice(1).find(isOnFloor) ?? -1;
});

/** How a bone has turned from rest, in stage space. */
export function turnFromRest(poser: Poser, bone: number): Quat {
  return multiply(poser.rotation(bone), invert(rotationOf(restMatrices(poser.rig), bone)));
}

/** The heading of a turn, nearest to the one before. That one is held through a roll, or while lying down. */
export function followedHeading(turn: Quat, before: number): number {
  return turn[1] ** 2 + turn[3] ** 2 < MIN_UPRIGHTNESS ? before : nearestTurn(headingOf(turn), before);
}

/** The placement that, at this heading, takes a point of the figure to where `seen` is over the floor. */
export function placementTaking(point: Vec3, seen: Vec3, heading: number): Placement {
  return moved({ x: seen[0], z: seen[2], heading }, { x: -point[0], z: -point[2], heading: 0 });
}

/** How far a bone has moved over the floor and turned, from rest. */
export function bonePlacement(poser: Poser, bone: number, before: Placement = ORIGIN): Placement {
  if (bone < 0) return ORIGIN;
  const heading = followedHeading(turnFromRest(poser, bone), before.heading);
  return placementTaking(originOf(restMatrices(poser.rig), bone), poser.origin(bone), heading);
}
