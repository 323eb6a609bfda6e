import type { Matrices } from '../../base/math/matrix.ts';
import { clamp } from '../../base/math/scalar.ts';
import { add, cross, distance, dot, mix, subtract, type Vec3 } from '../../base/math/vector.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { contactPlace, type Skin } from '../../model/rig/skin.ts';
import { STANCE_HEIGHT } from '../feet/contacts.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';
import { centreOfMass, massesOf } from './centreOfMass.ts';
import { fleshOf, skinBelow } from './flesh.ts';

/** How a pose stands. Points are in stage space. */
export interface Balance {
  readonly centre: Vec3;
  /** The outline on the floor around all that touches it. Empty in the air. */
  readonly support: readonly Vec3[];
  /** How far inside that outline the centre of mass is, seen from above, in metres. Below 0 outside, and null in the air. */
  readonly margin: number | null;
}

/** Half the width that a bare skeleton's foot is taken to have, in metres for a person. */
const HALF_FOOT = 0.04;

/** Above 0 where the way from `a` through `b` to `c` turns anticlockwise, seen from above. */
function turnOf(a: Vec3, b: Vec3, c: Vec3): number {
  return cross(subtract(b, a), subtract(c, a))[1];
}

/** The convex outline of points on the floor, anticlockwise. */
function outlineOf(points: readonly Vec3[]): Vec3[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[2] - b[2]);
  const half = (ordered: readonly Vec3[]): Vec3[] => {
    const kept: Vec3[] = [];
    for (const point of ordered) {
      while (kept.length > 1 && turnOf(kept[kept.length - 2], kept[kept.length - 1], point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return sorted.length < 2 ? sorted : [...half(sorted), ...half(sorted.toReversed())];
}

function marginIn(outline: readonly Vec3[], point: Vec3): number {
  const edges = outline.map((from, index) => [from, outline[(index + 1) % outline.length]]);
  const gaps = edges.map(([from, to]) => {
    const along = subtract(to, from);
    return distance(point, mix(from, to, clamp(dot(subtract(point, from), along) / (dot(along, along) || 1), 0, 1)));
  });
  return (edges.every(([from, to]) => turnOf(from, to, point) > 0) ? 1 : -1) * Math.min(...gaps);
}

export function balanceOf(rig: Rig, skin: Skin, matrices: Matrices): Balance {
  const centre = centreOfMass(massesOf(rig, skin), matrices);
  const [body, height, half] = [fleshOf(rig, skin), STANCE_HEIGHT * sizeOf(rig), HALF_FOOT * sizeOf(rig)];
  const soles = legsOf(rig)
    .flatMap(({ contacts }) => contacts.map((contact) => contactPlace(matrices, contact)))
    .filter((place) => place[1] <= height);
  const touching =
    body.length > 0
      ? [...soles, ...skinBelow(body, matrices, height).map(({ place }) => place)]
      : soles.flatMap((place) => [-half, half].flatMap((side) => [add(place, [side, 0, 0]), add(place, [0, 0, side])]));
  const support = outlineOf(touching.map(([x, , z]) => [x, 0, z]));
  return { centre, support, margin: support.length > 0 ? marginIn(support, [centre[0], 0, centre[2]]) : null };
}
