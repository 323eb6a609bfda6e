import { InputError } from '../../base/errors.ts';
import { ANYTHING, listOf, NUMBER, only, requireShape } from '../../base/shape.ts';
import { BLEND } from '../kernels/compiled.ts';
import { cache, instantiate } from '../kernels/memory.ts';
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

const kernels = /* @__PURE__ */ instantiate<'crossFade' | 'clearSums' | 'accumulate' | 'writeMean'>(BLEND);
const { crossFade, clearSums, accumulate, writeMean } = kernels;

/** The commonest blend, made quick: two checked layers without masks, whose weights reach the threshold. */
function fade(first: Layer, second: Layer, out: Pose): Pose {
  const { workspace } = out;
  const { result } = workspace;
  const { kind } = first.pose;
  const turnsOnlyFrom = Math.max(first.pose.turnsOnlyFrom, second.pose.turnsOnlyFrom);
  const isPose = kind === 'pose';
  if (workspace.restFrom > turnsOnlyFrom || workspace.isResultPose !== isPose) {
    result.values.set((isPose ? workspace.rest : workspace.noChange).values);
    result.touch();
  }
  workspace.restFrom = turnsOnlyFrom;
  workspace.isResultPose = isPose;
  cache.numbers[0] = first.weight / (first.weight + second.weight);
  cache.numbers[1] = second.weight / (first.weight + second.weight);
  crossFade(
    first.pose.addressIn(workspace.first),
    second.pose.addressIn(workspace.second),
    result.address,
    out.skeleton.boneCount,
    turnsOnlyFrom,
  );
  result.touch();
  return out.take(result, kind, turnsOnlyFrom);
}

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
  const { workspace } = out;
  workspace.load();
  if (layers.length === 2 && !layers[0].mask && !layers[1].mask && layers[0].weight + layers[1].weight >= threshold) {
    return fade(layers[0], layers[1], out);
  }
  const { sums, result } = workspace;
  const { boneCount } = skeleton;
  clearSums(sums, boneCount);
  for (let index = 0; index < layers.length; index++) {
    const { pose, weight, mask } = layers[index];
    cache.numbers[0] = weight;
    accumulate(sums, pose.addressIn(workspace.first), boneCount, workspace.maskAddress(mask), 0);
  }
  cache.numbers[0] = threshold;
  accumulate(sums, (kind === 'pose' ? workspace.rest : workspace.noChange).address, boneCount, 0, 1);
  writeMean(sums, result.address, boneCount);
  result.touch();
  workspace.restFrom = boneCount;
  return out.take(result, kind, boneCount);
}
