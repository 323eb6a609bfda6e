import {
  createMatrices,
  type Matrices,
  orientationOf,
  originOf,
  premultiply,
  type Transform,
  transformDirection,
  writeTransform,
} from '../../base/math/matrix.ts';
import { fromAxisAngle, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { scale, UNIT_VECTORS, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import type { Channel, PoseValues, Rig } from '../../model/rig/rig.ts';
import { channelsByBone } from '../../model/rig/structure.ts';

function turned(rotation: Quat, { axis, step }: Channel, value: number): Quat {
  return value === 0 ? rotation : multiply(rotation, fromAxisAngle(UNIT_VECTORS[axis], value * step));
}

/** A bone's transform in its parent's space, in the rig's own units and axes. */
export function localTransform(rig: Rig, bone: number, values: PoseValues): Transform {
  const rest = rig.bones[bone];
  const translation: [number, number, number] = [...rest.translation];
  const size: [number, number, number] = [...rest.scale];
  let rotation = rest.pre;
  for (const index of channelsByBone(rig)[bone]) {
    const channel = rig.channels[index];
    if (channel.kind === 'rotate') rotation = turned(rotation, channel, values[index]);
    else (channel.kind === 'move' ? translation : size)[channel.axis] += values[index] * channel.step;
  }
  return { translation, rotation: multiply(rotation, rest.post), scale: size };
}

/** The one matrix that takes rig space to stage space. */
export const stageMatrix = memoize(({ stage }: Rig): Matrices => {
  const matrix = createMatrices(1);
  const size = stage.metresPerUnit;
  writeTransform(matrix, 0, { translation: stage.offset, rotation: stage.rotation, scale: [size, size, size] });
  return matrix;
});

/** Writes one bone's stage matrix from its local transform. Its parent's must be in `out` already. */
export function placeBone(rig: Rig, bone: number, local: Transform, out: Matrices): void {
  const { parent } = rig.bones[bone];
  writeTransform(out, bone, local);
  premultiply(out, bone, parent < 0 ? stageMatrix(rig) : out, Math.max(parent, 0));
}

/** As `poseMatrices`, for a pose that is given as each bone's transform in its parent's space. */
export function placeBones(
  rig: Rig,
  localOf: (bone: number) => Transform,
  out: Matrices = createMatrices(rig.bones.length),
): Matrices {
  for (let bone = 0; bone < rig.bones.length; bone++) placeBone(rig, bone, localOf(bone), out);
  return out;
}

/** For each bone, the matrix from its own space to stage space. */
export function poseMatrices(rig: Rig, values: PoseValues, out: Matrices = createMatrices(rig.bones.length)): Matrices {
  for (let bone = 0; bone < rig.bones.length; bone++) placeBone(rig, bone, localTransform(rig, bone, values), out);
  return out;
}

export const restMatrices = memoize((rig: Rig): Matrices => poseMatrices(rig, new Float64Array(rig.channels.length)));

export function origins(rig: Rig, matrices: Matrices): Vec3[] {
  return rig.bones.map((_, bone) => originOf(matrices, bone));
}

export const restOrigins = memoize((rig: Rig): readonly Vec3[] => origins(rig, restMatrices(rig)));

/** The matrix from the space that a bone moves in to stage space: its parent's among `matrices`, or the rig's. */
export function parentSpace(rig: Rig, bone: number, matrices: Matrices): [matrices: Matrices, index: number] {
  const { parent } = rig.bones[bone];
  return parent < 0 ? [stageMatrix(rig), 0] : [matrices, parent];
}

/** The unit vector, in stage space, about which a rotation channel turns its bone in this pose. */
export function rotationAxis(rig: Rig, channel: number, values: PoseValues, matrices: Matrices): Vec3 {
  const { bone, axis } = rig.channels[channel];
  let outer = rig.bones[bone].pre;
  for (const index of channelsByBone(rig)[bone]) {
    if (index < channel && rig.channels[index].kind === 'rotate')
      outer = turned(outer, rig.channels[index], values[index]);
  }
  return rotate(multiply(orientationOf(...parentSpace(rig, bone, matrices)), outer), UNIT_VECTORS[axis]);
}

/** How far one count of a move channel takes its bone, in stage space. */
export function movePerCount(rig: Rig, channel: number, matrices: Matrices): Vec3 {
  const { bone, axis, step } = rig.channels[channel];
  return transformDirection(...parentSpace(rig, bone, matrices), scale(UNIT_VECTORS[axis], step));
}
