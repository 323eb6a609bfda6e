import { range } from '../../base/math/scalar.ts';
import type { BodyRegion, LayerMode } from '../../model/project/mixer.ts';
import { limbsOfKind } from '../../model/rig/limb.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { limbBones, subtree, withAncestors } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';

/** The whole, upper or lower body, or a bone and all below it. */
export type MixMask = BodyRegion | number;

export interface MixLayer {
  readonly sequence: Sequence;
  /** 0..1: how much of the layers before it a blend replaces, or how much of an additive layer is added. */
  readonly weight: number;
  readonly mask: MixMask;
  readonly mode: LayerMode;
}

/** Sequences of one rig, played at once, each over those before it and the first over the rest pose. */
export interface Mix {
  /** At least one, to be played. */
  readonly layers: readonly MixLayer[];
  /** Whether loops are stretched and shifted to keep the same foot down. */
  readonly inPhase: boolean;
}

/** The legs, and every bone that carries them or the whole figure. */
function lowerBody(rig: Rig): Set<number> {
  return new Set(withAncestors(rig, [rig.body, ...limbsOfKind(rig, 'leg').flatMap((leg) => limbBones(rig, leg))]));
}

export function maskedBones(rig: Rig, mask: MixMask): number[] {
  if (typeof mask === 'number') {
    const limb = rig.limbs.find(({ root }) => root === mask);
    return limb ? limbBones(rig, limb) : subtree(rig, mask);
  }
  const lower = lowerBody(rig);
  return range(rig.bones.length).filter((bone) => mask === 'whole' || lower.has(bone) === (mask === 'lower'));
}

/** For each layer, how much of a bone's final pose is its own. Additive layers have no share. */
export function sharesOf(layers: readonly MixLayer[], covers: (layer: number) => boolean): number[] {
  const shares = layers.map(() => 0);
  let left = 1;
  for (let layer = layers.length - 1; layer >= 0; layer--) {
    if (layers[layer].mode !== 'blend' || !covers(layer)) continue;
    shares[layer] = left * layers[layer].weight;
    left -= shares[layer];
  }
  return shares;
}

/** For each layer, its share of the legs, which decides the mix's pace and speed. */
export function legShares({ layers }: Mix): number[] {
  const { rig } = layers[0].sequence;
  const legs = rig.limbs.filter(({ kind }) => kind === 'leg').map(({ bones }) => bones[0]);
  const masks = layers.map(({ mask }) => maskedBones(rig, mask));
  const byLeg = (legs.length > 0 ? legs : [rig.body]).map((bone) =>
    sharesOf(layers, (layer) => masks[layer].includes(bone)),
  );
  return layers.map((_, layer) => byLeg.reduce((sum, shares) => sum + shares[layer], 0) / byLeg.length);
}
