import { axisOf, createMatrices, type Matrices, orientationOf, pointInside } from '../../base/math/matrix.ts';
import { fromBasis, invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import {
  across,
  add,
  cross,
  FORWARD,
  length,
  nearestAxis,
  scale,
  subtract,
  UP,
  type Vec3,
  ZERO,
} from '../../base/math/vector.ts';
import { parentSpace, placeBone, restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import type { Bone, Rig } from '../../model/rig/rig.ts';
import { sizeOf } from '../../tools/anatomy/survey.ts';
import { restBone, restTransform } from '../../tools/rigging/skeleton.ts';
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

/** The rig's bones with its largest skin's joints as they were bound, stood the way that `shown` has the topmost of them. */
export function inBindPose(
  bare: Rig,
  json: GltfJson,
  nodes: readonly number[],
  decoded: Decoded,
  shown: Matrices,
): Bone[] | undefined {
  const [skin] = json.skins.toSorted((a, b) => b.joints.length - a.joints.length);
  const inverses = Float64Array.from(decoded.get(skin?.inverseBindMatrices ?? -1) ?? []);
  if (!skin || inverses.length < 16 * skin.joints.length) return undefined;
  const jointOf = nodes.map((node) => skin.joints.indexOf(node));
  const top = jointOf.findIndex((joint) => joint >= 0);
  const turn = squaredRotation(multiply(orientationOf(shown, top), orientationOf(inverses, jointOf[top])));
  const size = length(axisOf(restMatrices(bare), top, 0)) * length(axisOf(inverses, jointOf[top], 0));

  const bound = (joint: number): Vec3 => rotate(turn, scale(pointInside(inverses, joint, ZERO), size));
  // A packed mesh has an origin of its own. Where that puts the figure far aside, it stands where its nodes have it.
  const [asBound, asGiven] = [bound(jointOf[top]), restOrigins(bare)[top]];
  const aside = (place: Vec3): number => length(across(place, UP));
  const isAside = aside(asBound) - aside(asGiven) > 0.05 * sizeOf(restOrigins(bare));
  const shift = isAside ? subtract(asGiven, asBound) : ZERO;

  const matrices = createMatrices(nodes.length);
  const bones = bare.bones.map((bone, index) => {
    const joint = jointOf[index];
    const [outer, parent] = parentSpace(bare, index, matrices);
    const local =
      joint < 0
        ? restTransform(bone)
        : {
            translation: pointInside(outer, parent, add(bound(joint), shift)),
            rotation: [invert(orientationOf(outer, parent)), turn, invert(orientationOf(inverses, joint))].reduce(
              multiply,
            ),
            scale: bone.scale,
          };
    placeBone(bare, index, local, matrices);
    return restBone(bone.name, bone.parent, local);
  });
  return matrices.every(Number.isFinite) ? bones : undefined;
}
