import { axisOf, createMatrices, type Matrices, orientationOf, pointInside } from '../../base/math/matrix.ts';
import { fromBasis, invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import {
  across,
  cross,
  dot,
  FORWARD,
  LEFT,
  length,
  nearestAxis,
  normalize,
  scale,
  subtract,
  UP,
  ZERO,
} from '../../base/math/vector.ts';
import { parentSpace, placeBone, restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { type Anatomy, guessAnatomy, legDirection } from '../../tools/rigging/anatomy.ts';
import { restBone, restTransform, sizeOf } from '../../tools/rigging/skeleton.ts';
import { type Take, takeMatrices } from '../../tools/rigging/take.ts';
import type { Decoded } from './accessors.ts';
import type { GltfJson } from './schema.ts';

// Some exporters leave the nodes in an animation's pose, or lying down. Mirroring and retargeting need a square stance,
// which the skin's bind pose then gives.

/** The nearest rotation that takes axes to axes. */
function squaredRotation(rotation: Quat): Quat {
  const y = nearestAxis(rotate(rotation, UP));
  const z = nearestAxis(across(rotate(rotation, FORWARD), y));
  return fromBasis(cross(y, z), y, z);
}

/** The rig with its largest skin's joints as they were bound, stood the way that `shown` has the topmost of them. */
function inBindPose(
  bare: Rig,
  json: GltfJson,
  nodes: readonly number[],
  decoded: Decoded,
  shown: Matrices,
): Rig | undefined {
  const [skin] = json.skins.toSorted((a, b) => b.joints.length - a.joints.length);
  const inverses = Float64Array.from(decoded.get(skin?.inverseBindMatrices ?? -1) ?? []);
  if (!skin || inverses.length < 16 * skin.joints.length) return undefined;
  const jointOf = nodes.map((node) => skin.joints.indexOf(node));
  const top = jointOf.findIndex((joint) => joint >= 0);
  const turn = squaredRotation(multiply(orientationOf(shown, top), orientationOf(inverses, jointOf[top])));
  const size = length(axisOf(restMatrices(bare), top, 0)) * length(axisOf(inverses, jointOf[top], 0));

  const matrices = createMatrices(nodes.length);
  const bones = bare.bones.map((bone, index) => {
    const joint = jointOf[index];
    const [outer, parent] = parentSpace(bare, index, matrices);
    const local =
      joint < 0
        ? restTransform(bone)
        : {
            translation: pointInside(outer, parent, rotate(turn, scale(pointInside(inverses, joint, ZERO), size))),
            rotation: [invert(orientationOf(outer, parent)), turn, invert(orientationOf(inverses, joint))].reduce(
              multiply,
            ),
            scale: bone.scale,
          };
    placeBone(bare, index, local, matrices);
    return restBone(bone.name, bone.parent, local);
  });
  return matrices.every(Number.isFinite) ? { ...bare, bones } : undefined;
}

/** How far a rest pose is from standing square: its worst lopsidedness as a share of its size, plus 1 if it lies. */
function crookedness(rig: Rig, { pairs, limbs: [legs], left }: Anatomy): number {
  if (!legs) return Infinity;
  const at = restOrigins(rig);
  const sideways = Math.abs(dot(left, UP)) < 0.5 ? nearestAxis(left) : LEFT;
  const gaps = pairs.map(([a, b]) => length(across(subtract(at[a], at[b]), sideways)));
  return Math.max(...gaps) / sizeOf(at) + Number(dot(normalize(legDirection(legs, at)), UP) < 0.5);
}

/** The rig in its bind pose if that stands much more squarely than its nodes do, or else the rig itself. */
export function squarestRest(
  bare: Rig,
  json: GltfJson,
  nodes: readonly number[],
  decoded: Decoded,
  first: Take | undefined,
): Rig {
  const asGiven = crookedness(bare, guessAnatomy(bare));
  if (asGiven < 0.03) return bare;
  const bound = inBindPose(bare, json, nodes, decoded, first ? takeMatrices(bare, first, 0) : restMatrices(bare));
  return bound && crookedness(bound, guessAnatomy(bound)) < asGiven / 2 ? bound : bare;
}
