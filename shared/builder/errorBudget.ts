import { type Channel, LAYOUT, TRANSFORM_SIZE, widthOf } from '../runtime/clip/channel.ts';
import type { Skeleton } from '../runtime/clip/skeleton.ts';
import { type BakedChannel, holds } from './bake.ts';
import { BuildError } from './refusal.ts';

/** Lengths are in the skeleton's unit. The defaults suit metres. */
export interface CompressOptions {
  /** How far a point may be, in model space, from where the uncompressed clip puts it: 0.001 unless given. */
  readonly tolerance?: number;
  /** How far from its joint such a point may lie: 0.1 unless given. */
  readonly distance?: number;
}

/** Errors are checked at samples and midpoints. The remainder covers the times between them, and f32 rounding. */
const SPENDABLE = 0.92;

function largestLength(vectors: Float32Array): number {
  let squares = 0;
  for (let at = 0; at < vectors.length; at += 3) {
    squares = Math.max(squares, vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2);
  }
  return Math.sqrt(squares);
}

function largestComponent(values: Float32Array): number {
  return values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}

/** Upper bounds for one bone over a whole clip. */
interface Bounds {
  /** The length of its translation. */
  offset: number;
  scale: number;
  /** The scale of all the bones above it. */
  outerScale: number;
  /** How far the points that it carries lie from it, before its own scale. */
  reach: number;
  /** Its channels that change, and so can err. */
  channels: number;
  /** Such channels on the bones above it, and on the worst chain below it. */
  above: number;
  below: number;
}

/**
 * Shares a model-space tolerance among channels. An error in a channel moves a point by at most that error times the
 * channel's lever, and the shares along any chain of bones add up to at most the whole. So the bound holds in any pose.
 */
export class ErrorBudget {
  private readonly bounds: Bounds[];
  private readonly tolerance: number;

  /** `channels` are absolute: before root motion is taken out of `motionBone` (or −1), or a basis subtracted. */
  constructor(skeleton: Skeleton, channels: readonly BakedChannel[], motionBone: number, options: CompressOptions) {
    const { tolerance = 0.001, distance = 0.1 } = options;
    if (!(tolerance > 0 && tolerance < Infinity && distance > 0 && distance < Infinity)) {
      throw new BuildError('tolerance', 'the clip', 'the tolerance and its distance must be finite and above 0.');
    }
    this.tolerance = tolerance * SPENDABLE;
    const { parents, rest } = skeleton;
    const restScales: number[] = [];
    this.bounds = Array.from(parents, (parent, bone) => {
      const at = bone * TRANSFORM_SIZE;
      const scale = rest.subarray(at + LAYOUT.scale.offset, at + TRANSFORM_SIZE).map(Math.abs);
      restScales.push((restScales[parent] ?? 1) * (Math.min(...scale) || 1));
      const offset = largestLength(rest.subarray(at, at + 3));
      const reach = distance / restScales[bone];
      return { offset, scale: Math.max(...scale), outerScale: 1, reach, channels: 0, above: 0, below: 0 };
    });
    for (const channel of channels) {
      const { bone, property, samples } = channel;
      if (property === 'translation') this.bounds[bone].offset = largestLength(samples);
      if (property === 'scale') this.bounds[bone].scale = largestComponent(samples);
      if (!holds(samples, samples.subarray(0, widthOf(channel)))) this.bounds[bone].channels++;
    }
    // The motion's two channels and all three of its bone's, since taking a turn out can set a still one moving.
    if (motionBone >= 0) this.bounds[motionBone].channels = 5;

    for (const [bone, own] of this.bounds.entries()) {
      const parent = this.bounds[parents[bone]];
      if (!parent) continue;
      own.outerScale = parent.outerScale * parent.scale;
      own.above = parent.above + parent.channels;
    }
    for (let bone = parents.length - 1; bone >= 0; bone--) {
      const [own, parent] = [this.bounds[bone], this.bounds[parents[bone]]];
      if (!parent) continue;
      parent.reach = Math.max(parent.reach, own.offset + own.scale * own.reach);
      parent.below = Math.max(parent.below, own.below + own.channels);
    }
  }

  /**
   * How far a channel's stored value may be from its sample, as a distance between their components. For the turn of a
   * root motion, `carried` holds the translations that it swings.
   */
  allowance({ bone, property }: Channel, carried: Float32Array = new Float32Array(0)): number {
    const { scale, outerScale, reach, channels, above, below } = this.bounds[bone];
    const share = this.tolerance / Math.max(above + channels + below, 1) / outerScale;
    if (property === 'translation') return share;
    // A difference's scale multiplies its basis, which is at most `scale`.
    if (property === 'scale') return share / (reach * Math.max(scale, 1));
    // Quaternions a distance d apart move a point at radius r by at most 2 d r.
    return share / (2 * (scale * reach + largestLength(carried)));
  }
}
