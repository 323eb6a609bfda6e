import { range } from '@manikin/shared/base/math/scalar';
import { add, cross, dot, normalize, scale, type Vec3 } from '@manikin/shared/base/math/vector';
import { metresPerPixel, toScreen, towardViewer } from '../camera.ts';

// Handles are SVG over the canvas: crisp at any zoom, never hidden by the figure, and absent from captured pictures.
// Points are in the figure's space.

const ARROW_PX = 58;
const HALF_RING_SEGMENTS = 18;

export function pathThrough(points: readonly Vec3[]): string {
  let path = '';
  for (const point of points) {
    const [x, y] = toScreen(point);
    path += `${path === '' ? 'M' : 'L'}${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
  }
  return path;
}

/** An arrow of a fixed length on the screen. */
export function arrowAlong(origin: Vec3, vector: Vec3): string {
  const direction = normalize(vector);
  const across = normalize(cross(direction, towardViewer()));
  const at = (along: number, aside: number): Vec3 =>
    add(origin, scale(add(scale(direction, along), scale(across, aside)), metresPerPixel(origin)));
  return (
    pathThrough([at(0, 0), at(ARROW_PX, 0)]) + pathThrough([at(ARROW_PX - 9, -6), at(ARROW_PX, 0), at(ARROW_PX - 9, 6)])
  );
}

/** A dot, once it is stroked with round caps. */
export function dotPath(point: Vec3): string {
  return `${pathThrough([point])}h0`;
}

/** A ring's half toward the viewer, and its other half. `radius` is in metres. */
export function ringAround(centre: Vec3, axis: Vec3, radius: number): [near: string, far: string] {
  const facesViewer = Math.abs(dot(axis, towardViewer())) > 0.98;
  const side = normalize(cross(axis, facesViewer ? (Math.abs(axis[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]) : towardViewer()));
  const near = cross(side, axis);
  const arc = (start: number, halves: number): string =>
    pathThrough(
      range(halves * HALF_RING_SEGMENTS + 1).map((step) => {
        const angle = start + (Math.PI * step) / HALF_RING_SEGMENTS;
        return add(centre, add(scale(side, radius * Math.cos(angle)), scale(near, radius * Math.sin(angle))));
      }),
    );
  return facesViewer ? [arc(0, 2), ''] : [arc(0, 1), arc(Math.PI, 1)];
}
