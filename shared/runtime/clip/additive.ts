import { InputError } from '../../base/errors.ts';
import { checkLayers, type Layer } from './blend.ts';
import { TRANSFORM_SIZE } from './channel.ts';
import { type Pose, requireMatch } from './pose.ts';
import { multiplyAt } from './rotation.ts';

/** The difference that, added to `basis` at full weight, gives `pose`. `out` may be either of them. */
export function poseDifference(pose: Pose, basis: Pose, out: Pose): Pose {
  requireMatch(pose, out.skeleton, 'pose');
  requireMatch(basis, out.skeleton, 'pose');
  const values = pose.locals;
  const base = basis.locals;
  for (let at = 0; at < base.length; at += TRANSFORM_SIZE) {
    if (base[at + 7] === 0 || base[at + 8] === 0 || base[at + 9] === 0) {
      throw new InputError(`Bone "${out.skeleton.names[at / TRANSFORM_SIZE]}" has a zero scale in the basis.`);
    }
  }
  const result = out.edit('difference');
  for (let at = 0; at < result.length; at += TRANSFORM_SIZE) {
    multiplyAt(base, at + 3, -1, values, at + 3, result, at + 3);
    for (let axis = at; axis < at + 3; axis++) {
      result[axis] = values[axis] - base[axis];
      result[axis + 7] = values[axis + 7] / base[axis + 7];
    }
  }
  return out;
}

const weightedTurn = new Float32Array(4);

/** Adds weighted differences to a pose, in order. */
export function addLayers(layers: readonly Layer[], pose: Pose): Pose {
  requireMatch(pose, pose.skeleton, 'pose');
  checkLayers(layers, pose.skeleton, 'difference');
  const result = pose.edit();
  for (let index = 0; index < layers.length; index++) {
    const layer = layers[index];
    const change = layer.pose.locals;
    for (let bone = 0; bone < pose.skeleton.boneCount; bone++) {
      const weight = layer.mask ? layer.weight * layer.mask[bone] : layer.weight;
      if (weight === 0) continue;
      const at = bone * TRANSFORM_SIZE;
      const signed = change[at + 6] < 0 ? -weight : weight;
      for (let axis = 0; axis < 3; axis++) {
        result[at + axis] += weight * change[at + axis];
        result[at + axis + 7] *= 1 + weight * (change[at + axis + 7] - 1);
        weightedTurn[axis] = signed * change[at + axis + 3];
      }
      weightedTurn[3] = 1 - weight + signed * change[at + 6];
      multiplyAt(result, at + 3, 1, weightedTurn, 0, result, at + 3);
    }
  }
  return pose;
}
