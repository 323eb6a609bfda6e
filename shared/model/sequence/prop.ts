import { MEBIBYTE } from '../../base/limits.ts';
import { RADIANS_PER_COUNT } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import type { Anchor, HoldChannel } from './hold.ts';

/**
 * What a prop looks like. Sequences share one, and a project stores it once. It lies in prop space: metres, with the
 * grip at the origin, its length along +Z and its breadth along Y.
 */
export interface PropModel {
  /** A digest of `glb`. */
  readonly id: string;
  readonly name: string;
  /** The corners of its bounding box. */
  readonly min: Vec3;
  readonly max: Vec3;
  /** Self-contained, with one root node and no skin or animation. */
  readonly glb: Uint8Array;
}

/** The built-in models. */
export const SHAPE_NAMES = ['Sword', 'Staff', 'Box', 'Ball'] as const;
export type ShapeName = (typeof SHAPE_NAMES)[number];

/** A bone, or null for the ground. */
export type Carrier = number | null;

/** After this frame, which need not be whole, another carrier has the prop. It takes it from where it is then. */
export interface Pass {
  readonly frame: number;
  readonly bone: Carrier;
}

/** A model that a sequence carries. Its offset's tracks are among the sequence's: see `trackLayout.ts`. */
export interface Prop {
  /** No two props of a sequence have the same. */
  readonly name: string;
  readonly model: PropModel;
  readonly scale: number;
  /** What has it until the first pass. */
  readonly bone: Carrier;
  /** Where it sits on that bone, as for a hold. On the ground, it is seen from the path at frame 0. */
  readonly anchor: Anchor;
  /** In frame order. */
  readonly passes: readonly Pass[];
}

export const MAX_PROPS = 16;
export const MAX_PASSES = 64;
export const MAX_PROP_BYTES = 32 * MEBIBYTE;
export const PROP_SCALE_RANGE = { min: 0.001, max: 1000 } as const;

/** A prop's tracks: its move along its anchor's axes, and its turn about its grip, as X × Y × Z. */
export const PROP_CHANNELS: readonly HoldChannel[] = [
  { name: 'Move X', step: 1e-4, mirrorSign: -1 },
  { name: 'Move Y', step: 1e-4, mirrorSign: 1 },
  { name: 'Move Z', step: 1e-4, mirrorSign: 1 },
  { name: 'Rotate X', step: RADIANS_PER_COUNT, mirrorSign: 1 },
  { name: 'Rotate Y', step: RADIANS_PER_COUNT, mirrorSign: -1 },
  { name: 'Rotate Z', step: RADIANS_PER_COUNT, mirrorSign: -1 },
];

/** A frame's own time can come back a rounding error off. */
export const FRAME_EPSILON = 1e-6;

/** A prop's stay with one carrier is a carry: 0 until the first pass, 1 until the second, and so on. */
export function carryAt({ passes }: Prop, frame: number): number {
  return passes.findLastIndex((pass) => frame > pass.frame + FRAME_EPSILON) + 1;
}

export function carrierOf({ bone, passes }: Prop, carry: number): Carrier {
  return carry === 0 ? bone : passes[carry - 1].bone;
}

export function carryStart({ passes }: Prop, carry: number): number {
  return carry === 0 ? 0 : passes[carry - 1].frame;
}

/** The middle of its far end, in prop space. */
export function tipOf({ model: { min, max }, scale }: Prop): Vec3 {
  return [(scale * (min[0] + max[0])) / 2, (scale * (min[1] + max[1])) / 2, scale * max[2]];
}

/** Each model that some sequences use, once. */
export function propModelsOf(sequences: readonly { readonly props: readonly Prop[] }[]): PropModel[] {
  const models = new Map<string, PropModel>();
  for (const { model } of sequences.flatMap(({ props }) => props)) {
    if (!models.has(model.id)) models.set(model.id, model);
  }
  return [...models.values()];
}
