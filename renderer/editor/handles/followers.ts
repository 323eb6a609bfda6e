import { add, cross, dot, length, normalize, scale, subtract, type Vec3 } from '@manikin/shared/base/math/vector';
import { Plane, Vector3 } from 'three';
import { fineWithShift } from '../../ui/drag.ts';
import { metresPerPixel, pointerRay, toScreen, towardViewer } from '../camera.ts';

// What a drag of the pointer amounts to in the figure's space.

type Pointer = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** A ring whose axis faces the viewer less than this is too flat to steer by angle. */
const EDGE_ON = 0.25;

export function isEdgeOn(normal: Vec3): boolean {
  return Math.abs(dot(normal, towardViewer())) < EDGE_ON;
}

function pointOnPlane(pointer: Pointer, through: Vec3, normal: Vec3): Vec3 | undefined {
  const plane = new Plane().setFromNormalAndCoplanarPoint(new Vector3(...normal), new Vector3(...through));
  return pointerRay(pointer).ray.intersectPlane(plane, new Vector3())?.toArray();
}

/** How many times a vector at `at` a drag of `dx`, `dy` px goes along it on the screen. */
export function alongOnScreen(at: Vec3, vector: Vec3): (dx: number, dy: number) => number {
  const pixel = metresPerPixel(at);
  const [from, to] = [toScreen(at), toScreen(add(at, scale(normalize(vector), pixel)))];
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  // A vector that points at the viewer would make every px a leap.
  return (dx, dy) => (((dx * x + dy * y) / Math.max(x * x + y * y, 0.1)) * pixel) / length(vector);
}

/** Radians turned since the drag began, counting whole turns. */
export function turnFollower(
  down: Pointer,
  centre: Vec3,
  axis: Vec3,
  radius: number,
): (pointer: Pointer, dx: number, dy: number) => number {
  if (isEdgeOn(axis)) {
    const along = alongOnScreen(centre, scale(normalize(cross(axis, towardViewer())), radius));
    return (_, dx, dy) => along(dx, dy);
  }
  const spokeAt = (pointer: Pointer): Vec3 | undefined => {
    const point = pointOnPlane(pointer, centre, axis);
    return point && subtract(point, centre);
  };
  let last = spokeAt(down);
  let total = 0;
  return (pointer) => {
    const spoke = spokeAt(pointer) ?? last;
    if (last && spoke) total += Math.atan2(dot(cross(last, spoke), axis), dot(last, spoke));
    last = spoke;
    return total;
  };
}

/** How far the pointer has taken a point, in a plane through it: unless told, the one that faces the viewer. */
export function offsetFollower(
  down: Pointer,
  point: Vec3,
  normal: Vec3 = towardViewer(),
): (event: PointerEvent, dx: number, dy: number) => Vec3 {
  const { clientX, clientY } = down;
  const [fineX, fineY] = [fineWithShift(), fineWithShift()];
  const start = pointOnPlane(down, point, normal) ?? point;
  return (event, dx, dy) => {
    const pointer = { clientX: clientX + fineX(dx, event), clientY: clientY + fineY(dy, event) };
    return subtract(pointOnPlane(pointer, point, normal) ?? start, start);
  };
}
