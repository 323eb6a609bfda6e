import { ORIGIN, type Placement, placedPoint } from '../base/math/placement.ts';
import { type Quat, rotate } from '../base/math/quaternion.ts';
import { clamp, nearestTurn } from '../base/math/scalar.ts';
import {
  add,
  cross,
  distance,
  dot,
  FORWARD,
  length,
  mix,
  normalize,
  scale,
  subtract,
  UP,
  type Vec3,
  ZERO,
} from '../base/math/vector.ts';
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
  /** Of the sole's lowest point. */
  readonly height: number;
  /** From the ankle to where the sole touches: in this pose, and level in the footprint. */
  readonly pivot: Vec3;
  readonly printedPivot: Vec3;
  /** The same place, as a point of the skin. */
  readonly contact: ContactPoint;
}

/** How to move a foot: its ankle, and a turn about the vertical through that. */
export interface FootShift {
  readonly offset: Vec3;
  readonly turn: number;
}

interface Print {
  /** Where each point of the sole lands as the foot rolls onto it, level and from the ankle. */
  readonly points: readonly Vec3[];
  /** Across the foot at rest. */
  readonly side: Vec3;
}

function level([x, , z]: Vec3): Vec3 {
  return [x, 0, z];
}

/** The sole's outline from the side: the points that touch the floor in turn as it rolls from heel to toe. */
function lowerHull(profile: readonly Vec3[]): Vec3[] {
  const hull: Vec3[] = [];
  for (const point of profile.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    const turnsDown = (a: Vec3, b: Vec3): boolean => cross(subtract(b, a), subtract(point, a))[2] <= 0;
    while (hull.length > 1 && turnsDown(hull[hull.length - 2], hull[hull.length - 1])) hull.pop();
    hull.push(point);
  }
  return hull;
}

/** How far along an outline its nearest point to this one is. */
function arcTo(hull: readonly Vec3[], point: Vec3): number {
  let [passed, nearest, gap] = [0, 0, distance(hull[0], point)];
  for (const [index, to] of hull.slice(1).entries()) {
    const edge = subtract(to, hull[index]);
    const share = clamp(dot(subtract(point, hull[index]), edge) / (dot(edge, edge) || 1), 0, 1);
    const away = distance(mix(hull[index], to, share), point);
    if (away < gap) [nearest, gap] = [passed + share * length(edge), away];
    passed += length(edge);
  }
  return nearest;
}

const printsOf = memoize((rig: Rig) =>
  memoize((leg: Limb): Print => {
    const rest = new Poser(rig);
    const sole = leg.contacts.map((contact) => subtract(rest.point(contact), rest.point(endPoint(leg))));
    const toToe = level(subtract(sole[sole.length - 1], sole[0]));
    const along = length(toToe) > 1e-6 ? normalize(toToe) : FORWARD;
    const profile = sole.map((point): Vec3 => [dot(point, along), point[1], 0]);
    const hull = lowerHull(profile);
    const lowest = hull.reduce((a, b) => (b[1] < a[1] ? b : a));
    // A raised heel or toe comes down further out than it stands, since the outline unrolls.
    const outward = (point: Vec3): number => lowest[0] + arcTo(hull, point) - arcTo(hull, lowest) - point[0];
    return {
      points: sole.map((point, index) => add(level(point), scale(along, outward(profile[index])))),
      side: cross(UP, along),
    };
  }),
);

export function footPose(poser: Poser, leg: Limb): FootPose {
  const { points, side } = printsOf(poser.rig)(leg);
  const ankle = poser.point(endPoint(leg));
  const sole = leg.contacts.map((contact) => poser.point(contact));
  const height = sole.reduce((lowest, point) => Math.min(lowest, point[1]), Infinity);
  const blur = PIVOT_BLUR * limbShape(poser.rig, leg).reach;
  const bearing = sole.flatMap((point, index) => {
    const weight = Math.exp((height - point[1]) / blur) - MIN_WEIGHT;
    return weight > 0 ? [{ index, weight }] : [];
  });
  const total = bearing.reduce((sum, { weight }) => sum + weight, 0);
  const meanOf = (places: readonly Vec3[]): Vec3 =>
    bearing.reduce((sum, { index, weight }) => add(sum, scale(places[index], weight / total)), ZERO);
  const blend = bearing.flatMap(({ index, weight }) => {
    const { bone, point, blend: others = [] } = leg.contacts[index];
    const own = { bone, point, weight: others.reduce((rest, other) => rest - other.weight, 1) };
    return [own, ...others].map((part) => ({ ...part, weight: (part.weight * weight) / total }));
  });
  const across = rotate(turnFromRest(poser, leg.end), side);
  return {
    ankle,
    rotation: poser.rotation(leg.end),
    heading: nearestTurn(Math.atan2(across[0], across[2]) - Math.atan2(side[0], side[2]), 0),
    height,
    pivot: subtract(meanOf(sole), ankle),
    printedPivot: meanOf(points),
    contact: { ...leg.contacts[bearing[0].index], blend },
  };
}

/** What puts a foot on a footprint, at the tilt that it has. */
export function shiftOnto(foot: FootPose, print: Placement, floor = 0): FootShift {
  const turn = nearestTurn(print.heading - foot.heading, 0);
  const ankle = subtract(placedPoint(print, foot.printedPivot), placedPoint({ ...ORIGIN, heading: turn }, foot.pivot));
  return { offset: [ankle[0] - foot.ankle[0], floor + SOLE_HEIGHT - foot.height, ankle[2] - foot.ankle[2]], turn };
}

/** The footprint at a heading that has the foot touch just where it does now. */
export function printUnder(foot: FootPose, heading: number = foot.heading): Placement {
  const [x, , z] = subtract(add(foot.ankle, foot.pivot), placedPoint({ ...ORIGIN, heading }, foot.printedPivot));
  return { x, z, heading };
}
