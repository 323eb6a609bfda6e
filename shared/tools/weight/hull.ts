import { frameAlong, invert, type Quat, rotate } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { dot, FORWARD, LEFT, normalize, type Vec3, vectorOf } from '../../base/math/vector.ts';

/** A convex shell around some points, as the planes that touch them from many sides. Flat sets of points are fine. */
export interface Hull {
  /** Four numbers a plane: its outward unit normal, and its distance from the origin. */
  readonly planes: Float64Array;
  /** The indices of the points that the planes touch. */
  readonly corners: readonly number[];
  /** The box around the points: its axes, and along those its lowest corner and its size. */
  readonly frame: Quat;
  readonly low: Vec3;
  readonly size: Vec3;
}

const MERIDIANS = 16;
const LATITUDES = [-60, -30, 0, 30, 60];
const CELLS_PER_SIDE = 8;
/** In metres. */
const MIN_SIZE = 1e-4;

const DIRECTIONS: readonly Vec3[] = [
  [0, 1, 0],
  [0, -1, 0],
  ...LATITUDES.flatMap((latitude) =>
    range(MERIDIANS).map((meridian): Vec3 => {
      const [up, around] = [(latitude * Math.PI) / 180, (2 * Math.PI * meridian) / MERIDIANS];
      return [Math.cos(up) * Math.cos(around), Math.sin(up), Math.cos(up) * Math.sin(around)];
    }),
  ),
];

/** How far a point is inside a hull that is grown by `margin`. Below 0 it is outside, by an amount that says no more. */
export function depthIn({ planes }: Hull, [x, y, z]: Vec3, margin = 0): number {
  let depth = Infinity;
  for (let at = 0; at < planes.length && depth >= 0; at += 4) {
    depth = Math.min(depth, margin + planes[at + 3] - planes[at] * x - planes[at + 1] * y - planes[at + 2] * z);
  }
  return depth;
}

function furthestAlong(points: readonly Vec3[], direction: Vec3): number {
  let [best, reach] = [0, -Infinity];
  for (let index = 0; index < points.length; index++) {
    const along = dot(points[index], direction);
    if (along > reach) {
      best = index;
      reach = along;
    }
  }
  return best;
}

/** `lengthwise` is the way that the shape runs. The planes are spread to suit its proportions, so a long limb fits closely. */
export function hullOf(points: readonly Vec3[], lengthwise: Vec3): Hull {
  const frame = frameAlong(lengthwise, Math.abs(normalize(lengthwise)[0]) < 0.9 ? LEFT : FORWARD);
  const local = points.map((point) => rotate(invert(frame), point));
  const low = vectorOf((axis) => local.reduce((least, point) => Math.min(least, point[axis]), Infinity));
  const high = vectorOf((axis) => local.reduce((most, point) => Math.max(most, point[axis]), -Infinity));
  const size = vectorOf((axis) => Math.max(high[axis] - low[axis], MIN_SIZE));
  const normals = DIRECTIONS.map((way) => rotate(frame, normalize(vectorOf((axis) => way[axis] / size[axis]))));
  const touched = normals.map((normal) => furthestAlong(points, normal));
  const planes = Float64Array.from(normals.flatMap((normal, at) => [...normal, dot(normal, points[touched[at]])]));
  return { planes, corners: [...new Set(touched)], frame, low, size };
}

/** Points spread evenly through the inside of a hull, and the volume that each stands for. */
export function cellsOf(hull: Hull): { cells: Vec3[]; cellVolume: number } {
  const { frame, low, size } = hull;
  const cells = range(CELLS_PER_SIDE ** 3).map((cell) => {
    const step = (axis: number): number => (Math.floor(cell / CELLS_PER_SIDE ** axis) % CELLS_PER_SIDE) + 0.5;
    const place = vectorOf((axis) => low[axis] + (size[axis] * step(axis)) / CELLS_PER_SIDE);
    return rotate(frame, place);
  });
  return {
    cells: cells.filter((cell) => depthIn(hull, cell) >= 0),
    cellVolume: (size[0] * size[1] * size[2]) / CELLS_PER_SIDE ** 3,
  };
}
