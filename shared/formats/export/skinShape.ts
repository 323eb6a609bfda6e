import { originOf } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { add, distance, type Vec3 } from '../../base/math/vector.ts';
import { spindle } from '../../evaluate/boneShapes.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { builtInSurface } from '../../model/rig/builtIn.ts';
import type { Finish } from '../../model/rig/mannequin.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { INFLUENCES, skinPoint } from '../../model/rig/skin.ts';
import { lineage, sideOf } from '../../model/rig/structure.ts';
import type { Surface } from '../../model/rig/surface.ts';

/** A corner of a triangle: its place at rest, in stage space, and the bones that move it, heaviest first. */
export interface Corner {
  readonly place: Vec3;
  readonly pulls: readonly { readonly bone: number; readonly weight: number }[];
}

/** A piece of skin: three corners a triangle, anticlockwise from outside. */
export interface Patch {
  readonly finish: Finish;
  readonly corners: readonly Corner[];
}

function surfacePatches(rig: Rig, { skin, facets }: Surface): Patch[] {
  const cornerOf = (vertex: number): Corner => ({
    place: skinPoint(skin, vertex, restMatrices(rig)),
    pulls: range(INFLUENCES)
      .map((slot) => ({
        bone: skin.bones[vertex * INFLUENCES + slot],
        weight: skin.weights[vertex * INFLUENCES + slot],
      }))
      .filter(({ weight }) => weight > 0),
  });
  return facets.map(({ finish, corners }) => ({ finish, corners: corners.map(cornerOf) }));
}

function rigidPatch(bone: number, finish: Finish, places: readonly Vec3[]): Patch {
  return { finish, corners: places.map((place) => ({ place, pulls: [{ bone, weight: 1 }] })) };
}

/** In metres. */
const BODY_KNOT = 0.03;
const SHORTEST_BONE = 0.001;

/** A spindle from each joint to each of its children, and a knot at the body, so that there is always something. */
function bonePatches(rig: Rig): Patch[] {
  const origin = (bone: number): Vec3 => originOf(restMatrices(rig), bone);
  const carriers = lineage(rig, rig.body);
  const spindles = rig.bones.flatMap(({ parent }, bone): Patch[] => {
    if (parent < 0 || carriers.includes(bone)) return [];
    const size = distance(origin(parent), origin(bone));
    if (size < SHORTEST_BONE) return [];
    const corners = spindle(origin(parent), origin(bone), 0.2, size / 9);
    return [rigidPatch(parent, sideOf(rig, bone) ?? 'body', corners)];
  });
  const [below, above] = [-1, 1].map((sign) => add(origin(rig.body), [0, sign * BODY_KNOT, 0]));
  return [rigidPatch(rig.body, 'joint', spindle(below, above, 0.5, BODY_KNOT)), ...spindles];
}

/** The skin of a rig that has no model of its own. */
export function skinPatches(rig: Rig, withWeapon: boolean): Patch[] {
  const surface = builtInSurface(rig);
  if (!surface) return bonePatches(rig);
  return surfacePatches(rig, surface).filter(({ finish }) => withWeapon || finish !== 'weapon');
}
