import { InputError } from '../../base/errors.ts';
import { ANYTHING, listOf, NUMBER, only, requireShape } from '../../base/shape.ts';
import { IDENTITY_TRANSFORM, TRANSFORM_SIZE } from './channel.ts';
import { crossFade } from './crossFade.ts';
import { type Pose, requireMatch } from './pose.ts';
import { type BoneRef, requireBone, type Skeleton } from './skeleton.ts';

export interface Layer {
  readonly pose: Pose;
  /** 0..1. */
  readonly weight: number;
  /** A weight in 0..1 for each bone, which multiplies `weight`. */
  readonly mask?: Float32Array;
}

export interface MaskEntry {
  readonly bone: BoneRef;
  /** 0..1. */
  readonly weight: number;
  /** Whether all the bones below it take the weight too. */
  readonly subtree?: boolean;
}

export function isWeight(weight: number): boolean {
  return weight >= 0 && weight <= 1;
}

export function badWeight(weight: number): InputError {
  return new InputError(`A weight must be 0 to 1, not ${weight}.`);
}

export function checkLayers(layers: readonly Layer[], skeleton: Skeleton, kind: Pose['kind']): void {
  for (let index = 0; index < layers.length; index++) {
    const { pose, weight, mask } = layers[index];
    requireMatch(pose, skeleton, kind);
    if (!isWeight(weight)) throw badWeight(weight);
    if (!mask) continue;
    if (mask.length !== skeleton.boneCount) {
      throw new InputError(`The mask has ${mask.length} weights, and the skeleton ${skeleton.boneCount} bones.`);
    }
    for (let bone = 0; bone < mask.length; bone++) if (!isWeight(mask[bone])) throw badWeight(mask[bone]);
  }
}

const MASK_ENTRIES = listOf(only({ bone: ANYTHING, weight: NUMBER, subtree: ANYTHING }));

/**
 * A weight for each bone. An entry for the bone alone comes first, then the nearest subtree entry on it or above it,
 * then `defaultWeight`. Of two like entries, the later wins.
 */
export function buildMask(skeleton: Skeleton, entries: readonly MaskEntry[], defaultWeight = 0): Float32Array {
  requireShape(MASK_ENTRIES, entries, 'entries');
  const own = new Map<number, number>();
  const inherited = new Map<number, number>();
  if (!isWeight(defaultWeight)) throw badWeight(defaultWeight);
  for (const { bone, weight, subtree } of entries) {
    if (!isWeight(weight)) throw badWeight(weight);
    (subtree ? inherited : own).set(requireBone(skeleton, bone), weight);
  }
  const mask = new Float32Array(skeleton.boneCount);
  for (const [bone, parent] of skeleton.parents.entries()) {
    mask[bone] = inherited.get(bone) ?? (parent < 0 ? defaultWeight : mask[parent]);
  }
  for (const [bone, weight] of own) mask[bone] = weight;
  return mask;
}

const NO_CHANGE = Float32Array.from(IDENTITY_TRANSFORM);

/**
 * The weighted mean of poses, or of differences, summed in order. Where a bone's weights add up to less than
 * `threshold`, its rest transform makes up the shortfall. `out` may be one of the layers' poses.
 */
export function blendPoses(layers: readonly Layer[], out: Pose, threshold = 0.1): Pose {
  if (!(threshold > 0 && threshold <= 1)) {
    throw new InputError(`A blend's threshold must be above 0 and at most 1, not ${threshold}.`);
  }
  const { skeleton } = out;
  const kind = layers.length > 0 ? layers[0].pose.kind : 'pose';
  checkLayers(layers, skeleton, kind);
  if (layers.length === 2 && !layers[0].mask && !layers[1].mask && layers[0].weight + layers[1].weight >= threshold) {
    return crossFade(layers[0], layers[1], out);
  }
  const result = out.edit(kind);
  const filler = kind === 'pose' ? skeleton.rest : NO_CHANGE;
  const fillerStride = kind === 'pose' ? TRANSFORM_SIZE : 0;

  for (let bone = 0; bone < skeleton.boneCount; bone++) {
    const at = bone * TRANSFORM_SIZE;
    // biome-ignore format: the running sums read best as one transform
    let total = 0, tx = 0, ty = 0, tz = 0, x = 0, y = 0, z = 0, w = 0, sx = 0, sy = 0, sz = 0;
    // The pass after the last layer adds the shortfall.
    for (let index = 0; index <= layers.length; index++) {
      let values = filler;
      let from = bone * fillerStride;
      let weight = threshold - total;
      if (index < layers.length) {
        const layer = layers[index];
        values = layer.pose.locals;
        from = at;
        weight = layer.mask ? layer.weight * layer.mask[bone] : layer.weight;
      }
      if (weight <= 0) continue;
      total += weight;
      tx += values[from] * weight;
      ty += values[from + 1] * weight;
      tz += values[from + 2] * weight;
      sx += values[from + 7] * weight;
      sy += values[from + 8] * weight;
      sz += values[from + 9] * weight;
      const agreement = x * values[from + 3] + y * values[from + 4] + z * values[from + 5] + w * values[from + 6];
      const signed = agreement < 0 ? -weight : weight;
      x += values[from + 3] * signed;
      y += values[from + 4] * signed;
      z += values[from + 5] * signed;
      w += values[from + 6] * signed;
    }
    const share = 1 / total;
    const unit = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    result[at] = tx * share;
    result[at + 1] = ty * share;
    result[at + 2] = tz * share;
    result[at + 3] = x * unit;
    result[at + 4] = y * unit;
    result[at + 5] = z * unit;
    result[at + 6] = w * unit;
    result[at + 7] = sx * share;
    result[at + 8] = sy * share;
    result[at + 9] = sz * share;
  }
  return out;
}
