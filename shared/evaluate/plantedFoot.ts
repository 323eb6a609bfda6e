import { ORIGIN, type Placement, placedPoint } from '../base/math/placement.ts';
import { type Quat, rotate } from '../base/math/quaternion.ts';
import { nearestTurn } from '../base/math/scalar.ts';
import { add, cross, LEFT, length, mix, scale, subtract, UP, type Vec3, ZERO } from '../base/math/vector.ts';
import { memoize } from '../base/memoize.ts';
import { endPoint } from '../model/rig/limb.ts';
import type { ContactPoint, Limb, Rig } from '../model/rig/rig.ts';
import { limbShape } from './kinematics/limbShape.ts';
import { Poser } from './kinematics/poser.ts';
import { turnFromRest } from './kinematics/turn.ts';

// A foot rolls without sliding if whichever point of its sole is lowest lies on its own place in the footprint. That
// needs nothing from the instant before.

/** Where a planted sole is put, in metres: a little up, since MANEDIT's arithmetic rounds everything down. */
export const SOLE_HEIGHT = 0.001;

/** As a share of the leg's length. Points within about this of the lowest share the weight, so that none takes over with a jerk. */
const PIVOT_BLUR = 0.0008;

/** Beside the lowest point's 1. A point with less is left out. */
const MIN_WEIGHT = 0.01;

/** A foot as some pose has it, in stage space. */
export interface FootPose {
  readonly ankle: Vec3;
  readonly rotation: Quat;
  /** From rest, in radians. Pitching the foot does not change it. */
  readonly heading: number;
  readonly sole: readonly Vec3[];
  /** The sole's lowest point, and its height. */
  readonly lowest: number;
  readonly height: number;
  /** The points that touch, with their shares of the weight. */
  readonly bearing: readonly { readonly index: number; readonly share: number }[];
  /** Where the sole touches: from the ankle, and as a point of the skin. */
  readonly pivot: Vec3;
  readonly contact: ContactPoint;
  /** The sole as it lies at rest. */
  readonly restPrint: SolePrint;
}

/** Where each point of a sole lies in its footprint: level, from the ankle's place, along the axes of the foot at rest. */
export type SolePrint = readonly Vec3[];

/** How to move a foot: its ankle, and a turn about the vertical through that. */
export interface FootShift {
  readonly offset: Vec3;
  readonly turn: number;
}

function level([x, , z]: Vec3): Vec3 {
  return [x, 0, z];
}

const restPrintsOf = memoize((rig: Rig) =>
  memoize((leg: Limb): SolePrint => {
    const rest = new Poser(rig);
    return leg.contacts.map((contact) => level(subtract(rest.point(contact), rest.point(endPoint(leg)))));
  }),
);

function meanOver(bearing: FootPose['bearing'], places: readonly Vec3[]): Vec3 {
  return bearing.reduce((sum, { index, share }) => add(sum, scale(places[index], share)), ZERO);
}

function turned(vector: Vec3, heading: number): Vec3 {
  return placedPoint({ ...ORIGIN, heading }, vector);
}

export function footPose(poser: Poser, leg: Limb): FootPose {
  const restPrint = restPrintsOf(poser.rig)(leg);
  const ankle = poser.point(endPoint(leg));
  const sole = leg.contacts.map((contact) => poser.point(contact));
  const lowest = sole.reduce((best, point, index) => (point[1] < sole[best][1] ? index : best), 0);
  const height = sole[lowest][1];
  const blur = PIVOT_BLUR * limbShape(poser.rig, leg).reach;
  const weights = sole.map((point) => Math.max(Math.exp((height - point[1]) / blur) - MIN_WEIGHT, 0));
  const total = weights.reduce((sum, weight) => sum + weight);
  const bearing = weights.map((weight, index) => ({ index, share: weight / total })).filter(({ share }) => share > 0);
  const blend = bearing.flatMap(({ index, share }) => {
    const { bone, point, blend: others = [] } = leg.contacts[index];
    const own = { bone, point, weight: others.reduce((rest, other) => rest - other.weight, 1) };
    return [own, ...others].map((part) => ({ ...part, weight: part.weight * share }));
  });
  const toToe = subtract(restPrint[restPrint.length - 1], restPrint[0]);
  const side = length(toToe) > 1e-6 ? cross(UP, toToe) : LEFT;
  const across = rotate(turnFromRest(poser, leg.end), side);
  return {
    ankle,
    rotation: poser.rotation(leg.end),
    heading: nearestTurn(Math.atan2(across[0], across[2]) - Math.atan2(side[0], side[2]), 0),
    sole,
    lowest,
    height,
    bearing,
    pivot: subtract(meanOver(bearing, sole), ankle),
    contact: { ...leg.contacts[lowest], blend },
    restPrint,
  };
}

/**
 * Where each point of a sole lands as the foot goes through some poses without sliding, outward from the one at `middle`.
 * A round heel unrolls, and skin gives as the ankle and the toes bend, so this is not quite the sole at rest.
 */
export function rolledPrint(poses: readonly FootPose[], middle: number): SolePrint {
  const apart = ({ sole, heading }: FootPose, from: number, to: number): Vec3 =>
    turned(level(subtract(sole[to], sole[from])), -heading);
  const rise = ({ sole }: FootPose, from: number, to: number): number => sole[to][1] - sole[from][1];
  const landed = new Map([[poses[middle].lowest, poses[middle].restPrint[poses[middle].lowest]]]);
  const place = (index: number): Vec3 => landed.get(index) ?? ZERO;
  for (const way of [1, -1]) {
    for (let at = middle + way; poses[at]; at += way) {
      const [before, after] = [poses[at - way], poses[at]];
      const [from, to] = [before.lowest, after.lowest];
      if (landed.has(to)) continue;
      // The new point takes over at the instant when the two are level.
      const when = rise(before, from, to) / (rise(before, from, to) - rise(after, from, to) || 1);
      landed.set(to, add(place(from), mix(apart(before, from, to), apart(after, from, to), when)));
    }
  }
  return poses[middle].sole.map((_, index) => {
    const nearest = poses.reduce((a, b) => (rise(b, b.lowest, index) < rise(a, a.lowest, index) ? b : a));
    return landed.get(index) ?? add(place(nearest.lowest), apart(nearest, nearest.lowest, index));
  });
}

/** What puts a foot on a footprint, at the tilt that it has. */
export function shiftOnto(foot: FootPose, print: Placement, floor = 0, sole: SolePrint = foot.restPrint): FootShift {
  const turn = nearestTurn(print.heading - foot.heading, 0);
  const ankle = subtract(placedPoint(print, meanOver(foot.bearing, sole)), turned(foot.pivot, turn));
  return { offset: [ankle[0] - foot.ankle[0], floor + SOLE_HEIGHT - foot.height, ankle[2] - foot.ankle[2]], turn };
}

/** The footprint at a heading that has the foot touch just where it does now. */
export function printUnder(foot: FootPose, heading: number = foot.heading): Placement {
  const [x, , z] = subtract(add(foot.ankle, foot.pivot), turned(meanOver(foot.bearing, foot.restPrint), heading));
  return { x, z, heading };
}
