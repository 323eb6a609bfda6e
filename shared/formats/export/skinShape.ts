import { originOf, transformPoint } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { add, distance, type Vec3 } from '../../base/math/vector.ts';
import { spindle } from '../../evaluate/boneShapes.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { type Finish, mannequinPieces } from '../../model/rig/mannequin.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { lineage, sideOf } from '../../model/rig/structure.ts';

/** A rigid piece of skin at rest, in stage space: three corners a triangle, anticlockwise from outside. */
export interface Patch {
  readonly bone: number;
  readonly finish: Finish;
  readonly corners: readonly Vec3[];
}

function mannequinPatches(rig: Rig): Patch[] {
  return mannequinPieces().map(({ bone, finish, positions }) => ({
    bone,
    finish,
    corners: range(positions.length / 3).map((corner) => {
      const [x, y, z] = positions.subarray(3 * corner, 3 * corner + 3);
      return transformPoint(restMatrices(rig), bone, [x, y, z]);
    }),
  }));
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
    return [{ bone: parent, finish: sideOf(rig, bone) ?? 'body', corners }];
  });
  const [below, above] = [-1, 1].map((sign) => add(origin(rig.body), [0, sign * BODY_KNOT, 0]));
  return [{ bone: rig.body, finish: 'joint', corners: spindle(below, above, 0.5, BODY_KNOT) }, ...spindles];
}

/** The skin of a rig that has no model of its own. */
export function skinPatches(rig: Rig, withWeapon: boolean): Patch[] {
  if (rig.look.kind !== 'mannequin') return bonePatches(rig);
  return mannequinPatches(rig).filter(({ finish }) => withWeapon || finish !== 'weapon');
}
