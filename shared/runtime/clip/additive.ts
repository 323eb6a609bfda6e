import { InputError } from '../../base/errors.ts';
import { ADDITIVE } from '../kernels/compiled.ts';
import { cache, instantiate } from '../kernels/memory.ts';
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

const { addDifference } = /* @__PURE__ */ instantiate<'addDifference'>(ADDITIVE);

/** Adds weighted differences to a pose, in order. */
export function addLayers(layers: readonly Layer[], pose: Pose): Pose {
  requireMatch(pose, pose.skeleton, 'pose');
  checkLayers(layers, pose.skeleton, 'difference');
  const { workspace } = pose;
  const { boneCount } = pose.skeleton;
  workspace.load();
  const { result } = workspace;
  result.values.set(pose.locals);
  result.touch();
  workspace.restFrom = boneCount;
  for (let index = 0; index < layers.length; index++) {
    const layer = layers[index];
    cache.numbers[0] = layer.weight;
    addDifference(result.address, layer.pose.addressIn(workspace.first), boneCount, workspace.maskAddress(layer.mask));
  }
  return pose.take(result, 'pose', boneCount);
}
