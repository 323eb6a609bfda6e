import { originOf } from '../../base/math/matrix.ts';
import { distanceBetween, moved, ORIGIN, type Placement } from '../../base/math/placement.ts';
import { headingOf, type Quat } from '../../base/math/quaternion.ts';
import { nearestTurn, range } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { standingHeight } from '../../evaluate/boneShapes.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { lineage } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';

/** A bone above the hips that rests under this share of the figure's height lies on the floor. */
const FLOOR_SHARE = 0.15;

/** The squared cosine of half of 60°. A bone that is tilted further has no heading to speak of. */
const MIN_UPRIGHTNESS = 0.75;

/** The bone that a model itself moves over the floor: the last above the hips that lies on it. −1 if there is none. */
export const ownRootOf = memoize((rig: Rig): number => {
  const isOnFloor = (bone: number): boolean =>
    Math.abs(originOf(restMatrices(rig), bone)[1]) < FLOOR_SHARE * standingHeight(rig);
  // A mannequin's body is on the floor too, but is posed like hips.
  if (rig.look.kind === 'mannequin') return -1;
  return lineage(rig, rolesOf(rig).pelvis).slice(1).find(isOnFloor) ?? -1;
});

/** In heights of the figure, and radians: less is the noise of an import. */
const MIN_ROOT_MOVE = 0.02;
const MAX_ROOT_TILT = 0.02;

/** The model's own root, if this sequence uses it as one: it gets somewhere, and stays level. Otherwise −1. */
export const rootTrackOf = memoize((sequence: Sequence): number => {
  const root = ownRootOf(sequence.rig);
  if (root < 0) return -1;
  const poser = new Poser(sequence.rig);
  const places: Placement[] = [];
  for (const frame of range(sequence.frameCount)) {
    const [x, , z] = turnFromRest(poser.load(sampleFrame(sequence, frame)), root);
    if (2 * Math.hypot(x, z) > MAX_ROOT_TILT) return -1;
    places.push(bonePlacement(poser, root, places.at(-1)));
  }
  const isAway = (place: Placement, factor: number): boolean =>
    Math.max(
      distanceBetween(place, places[0]) / standingHeight(sequence.rig),
      Math.abs(place.heading - places[0].heading),
    ) >
    factor * MIN_ROOT_MOVE;
  // A root that only sways a little, and comes back, is standing in for the hips.
  return isAway(places[places.length - 1], 1) || places.some((place) => isAway(place, 10)) ? root : -1;
});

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
