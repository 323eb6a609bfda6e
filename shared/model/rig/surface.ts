import type { Vec3 } from '../../base/math/vector.ts';
import type { Finish, MannequinPiece } from './mannequin.ts';
import type { ContactPoint } from './rig.ts';
import { INFLUENCES, type Skin } from './skin.ts';

/** A flat-shaded triangle. */
export interface Facet {
  /** Vertices of the skin, anticlockwise from outside. */
  readonly corners: Vec3;
  readonly finish: Finish;
  /** The bone that moves it most, which a click on it selects. */
  readonly bone: number;
}

/** What is drawn for a figure that has no model of its own. */
export interface Surface {
  readonly skin: Skin;
  readonly facets: readonly Facet[];
}

/** A point's own bone must be its heaviest. */
export function skinOfPoints(vertices: readonly ContactPoint[]): Skin {
  const slots = INFLUENCES * vertices.length;
  const [bones, weights, points] = [new Uint16Array(slots), new Float32Array(slots), new Float32Array(3 * slots)];
  for (const [vertex, { bone, point, blend = [] }] of vertices.entries()) {
    const own = { bone, point, weight: blend.reduce((rest, { weight }) => rest - weight, 1) };
    for (const [index, pull] of [own, ...blend].entries()) {
      const slot = vertex * INFLUENCES + index;
      bones[slot] = pull.bone;
      weights[slot] = pull.weight;
      points.set(pull.point, 3 * slot);
    }
  }
  return { count: vertices.length, bones, weights, points };
}

export function rigidSurface(pieces: readonly MannequinPiece[]): Surface {
  const vertices: ContactPoint[] = [];
  const facets: Facet[] = [];
  for (const { bone, finish, positions } of pieces) {
    for (let at = 0; at < positions.length; at += 3) {
      const count = vertices.push({ bone, point: [positions[at], positions[at + 1], positions[at + 2]] });
      if (count % 3 === 0) facets.push({ corners: [count - 3, count - 2, count - 1], finish, bone });
    }
  }
  return { skin: skinOfPoints(vertices), facets };
}
