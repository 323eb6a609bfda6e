import { createMatrices, type Matrices, orientationOf, originOf, type Transform } from '../../base/math/matrix.ts';
import { movedLocal } from '../../base/math/movedLocal.ts';
import {
  distanceBetween,
  invertMove,
  ORIGIN,
  type Placement,
  steadyMove,
  velocityOf,
} from '../../base/math/placement.ts';
import { angleBetween, headingOf, invert, multiply, type Quat } from '../../base/math/quaternion.ts';
import { nearestTurn, range } from '../../base/math/scalar.ts';
import { distance, length } from '../../base/math/vector.ts';
import { standingHeight } from '../../evaluate/boneShapes.ts';
import { parentSpace, placeBone, restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, hangingFrom, lineage } from '../../model/rig/structure.ts';
import { frameToTime, intervalCount } from '../../model/sequence/time.ts';
import { followedHeading, ownRootOf, placementTaking } from '../path/ownRoot.ts';
import { restTransform } from './skeleton.ts';
import { type Take, takeLocal } from './take.ts';

/** As a share of the figure's height, and in radians. A root that stays this near its start only sways. */
const SWAY = { length: 0.03, turn: (5 * Math.PI) / 180 };
/** As a share of the figure's height: the least that a cycle must get on in a lap to be travelling. */
const MIN_STRIDE = 0.1;
/** In radians. Hips that end within this of how they started are going straight. */
const STRAIGHT = (5 * Math.PI) / 180;

/** At a frame that need not be whole. */
type PathOfTake = (frame: number) => Placement;

/** A take with its travel apart from its pose. */
export interface LiftedTake {
  readonly inPlace: Take;
  /** For each of frames 0..K. */
  readonly placements: readonly Placement[];
}

/** Gives the stage matrices of one bone and those above it, which last until the next call. */
function lineagePoser(rig: Rig, take: Take, bone: number): (frame: number) => Matrices {
  const line = lineage(rig, bone).reverse();
  const matrices = createMatrices(bone + 1);
  return (frame) => {
    for (const each of line) placeBone(rig, each, takeLocal(rig, take, each, frame), matrices);
    return matrices;
  };
}

/** Takes a path out of some bones' motion, none of which is above another. */
export function withoutPlacement(rig: Rig, take: Take, moving: readonly number[], path: PathOfTake): Take {
  const frames = range(intervalCount(take.timing) + 1);
  const turns = frames.some((frame) => path(frame).heading !== 0);
  const bones = [...take.bones];
  for (const bone of moving) {
    const pose = lineagePoser(rig, take, rig.bones[bone].parent);
    const local = (frame: number): Transform => {
      const space = parentSpace(rig, bone, pose(frame));
      return movedLocal(takeLocal(rig, take, bone, frame), invertMove(path(frame)), space, space);
    };
    bones[bone] = {
      ...bones[bone],
      translation: { frames, straight: false, at: (frame) => local(frame).translation },
      ...(turns && { rotation: { frames, straight: false, at: (frame) => local(frame).rotation } }),
    };
  }
  return { ...take, bones };
}

/** Undefined where a bone that would have to stay behind cannot move. */
function lift(rig: Rig, take: Take, top: number, path: PathOfTake): LiftedTake | undefined {
  const moving = hangingFrom(rig, lineage(rig, top).slice(1));
  if (moving.some((bone) => bone !== top && channelsOfKind(rig, bone, 'move').length === 0)) return undefined;
  const placements = range(intervalCount(take.timing) + 1).map(path);
  return { inPlace: withoutPlacement(rig, take, moving, path), placements };
}

function leavesRest(rig: Rig, take: Take, bone: number): boolean {
  const rest = restTransform(rig.bones[bone]);
  const { translation, rotation } = take.bones[bone] ?? {};
  const slack = 1e-6 * (1 + length(rest.translation));
  return Boolean(
    translation?.frames.some((frame) => distance(translation.at(frame), rest.translation) > slack) ||
      rotation?.frames.some((frame) => angleBetween(rotation.at(frame), rest.rotation) > 1e-5),
  );
}

function turnBetween(from: Matrices, to: Matrices, bone: number): Quat {
  return multiply(orientationOf(to, bone), invert(orientationOf(from, bone)));
}

/** The travel and turning of a model's own root, and of whatever is above it. Undefined if it has none. */
export function liftRootTrack(rig: Rig, take: Take): LiftedTake | undefined {
  const root = ownRootOf(rig);
  const top = lineage(rig, root).findLast((bone) => leavesRest(rig, take, bone));
  if (top === undefined) return undefined;
  const [rest, pose] = [restMatrices(rig), lineagePoser(rig, take, root)];
  const placementNear = (frame: number, before: Placement): Placement => {
    const matrices = pose(frame);
    const heading = followedHeading(turnBetween(rest, matrices, root), before.heading);
    return placementTaking(originOf(rest, root), originOf(matrices, root), heading);
  };
  const onFrames: Placement[] = [];
  for (const frame of range(intervalCount(take.timing) + 1))
    onFrames.push(placementNear(frame, onFrames.at(-1) ?? ORIGIN));
  const [start] = onFrames;
  const moves = onFrames.some(
    (place) =>
      distanceBetween(place, start) > SWAY.length * standingHeight(rig) ||
      Math.abs(place.heading - start.heading) > SWAY.turn,
  );
  if (!moves || !onFrames.every(({ x, z, heading }) => Number.isFinite(x + z + heading))) return undefined;
  return lift(rig, take, top, (frame) =>
    placementNear(frame, onFrames[Math.floor(frame)] ?? onFrames[onFrames.length - 1]),
  );
}

/** The steady travel that takes the hips from where they start to where they end. Undefined if they get nowhere. */
export function liftStride(rig: Rig, take: Take): LiftedTake | undefined {
  const { body } = rig;
  const { timing } = take;
  const pose = lineagePoser(rig, take, body);
  const [first, last] = [0, intervalCount(timing)].map((frame) => pose(frame).slice());
  const [from, to] = [originOf(first, body), originOf(last, body)];
  if (!(Math.hypot(to[0] - from[0], to[2] - from[2]) > MIN_STRIDE * standingHeight(rig))) return undefined;
  const turn = nearestTurn(headingOf(turnBetween(first, last, body)), 0);
  const lap = placementTaking(from, to, Math.abs(turn) > STRAIGHT ? turn : 0);
  const velocity = velocityOf(lap, timing.duration / 1000);
  return lift(rig, take, body, (frame) => steadyMove(velocity, frameToTime(timing, frame) / 1000));
}
