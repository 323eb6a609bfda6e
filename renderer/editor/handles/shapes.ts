import { add, cross, normalize, scale, type Vec3 } from '@manikin/shared/base/math/vector';
import { metresPerPixel, toScreen, towardViewer } from '../camera.ts';

// Handles are SVG over the canvas: crisp at any zoom, never hidden by the figure, and absent from captured pictures.
// Points are in the figure's space.

const ARROW_PX = 58;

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
