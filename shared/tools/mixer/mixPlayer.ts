import { InputError } from '../../base/errors.ts';
import { memoize } from '../../base/memoize.ts';
import { buildSkeleton } from '../../builder/buildSkeleton.ts';
import { writeChannelValues } from '../../evaluate/kinematics/channelValues.ts';
import { localTransform } from '../../evaluate/kinematics/forward.ts';
import { sampleFrame, sampleTime } from '../../evaluate/sample.ts';
import type { PoseValues, Rig } from '../../model/rig/rig.ts';
import { joints } from '../../model/rig/structure.ts';
import { addLayers, poseDifference } from '../../runtime/clip/additive.ts';
import { blendPoses } from '../../runtime/clip/blend.ts';
import { LAYOUT, PROPERTIES, TRANSFORM_SIZE } from '../../runtime/clip/channel.ts';
import { Pose } from '../../runtime/clip/pose.ts';
import { openSkeleton } from '../../runtime/clip/skeleton.ts';
import { type Mix, maskedBones, sharesOf } from './mix.ts';
import { type MixTiming, mixTiming } from './timing.ts';

/** A skeleton in the rig's own space. Every bone is a root, which keeps the rig's order: only local transforms are mixed. */
const flatSkeleton = memoize((rig: Rig) => {
  const atRest = new Float64Array(rig.channels.length);
  const bones = rig.bones.map((_, bone) => ({ name: `${bone}`, parent: -1, ...localTransform(rig, bone, atRest) }));
  return openSkeleton(buildSkeleton(bones).bytes);
});

interface PlayingLayer {
  /** For each bone: the layer's mask, and what a blend leaves to the layers before it. */
  readonly mask: Float32Array;
  readonly kept: Float32Array;
  /** What an additive layer is a difference from. */
  readonly basis: Pose | null;
  /** Its channels at the time last sampled. */
  readonly values: Float64Array;
}

/** Plays a mix through the runtime's own blending, and gives the rig's channels, so that it bakes as it previews. */
export class MixPlayer {
  readonly mix: Mix;
  readonly rig: Rig;
  readonly timing: MixTiming;
  private readonly layers: readonly PlayingLayer[];
  private readonly joints: readonly number[];
  /** For each channel, the layer with the greatest share of it, or −1 for the rest pose. */
  private readonly leaders: readonly number[];
  private readonly layerPose: Pose;
  private readonly mixed: Pose;

  constructor(mix: Mix) {
    const { rig, name } = mix.layers[0].sequence;
    const stranger = mix.layers.find(({ sequence }) => sequence.rig.id !== rig.id)?.sequence;
    if (stranger) throw new InputError(`"${name}" and "${stranger.name}" are on different characters.`);
    this.mix = mix;
    this.rig = rig;
    this.timing = mixTiming(mix);
    this.joints = joints(rig);
    this.layerPose = new Pose(flatSkeleton(rig));
    this.mixed = new Pose(flatSkeleton(rig));
    this.layers = mix.layers.map(({ sequence, mask: region, mode, weight }) => {
      const mask = new Float32Array(rig.bones.length);
      for (const bone of maskedBones(rig, region)) mask[bone] = 1;
      const basis = mode === 'blend' ? null : this.basisOf(mode === 'addFirst' ? sampleFrame(sequence, 0) : null);
      return { mask, kept: mask.map((on) => 1 - on * weight), basis, values: new Float64Array(rig.channels.length) };
    });
    this.leaders = rig.channels.map(({ bone }) => {
      const shares = sharesOf(mix.layers, (layer) => this.layers[layer].mask[bone < 0 ? rig.body : bone] > 0);
      return Math.max(...shares) > 0 ? shares.indexOf(Math.max(...shares)) : -1;
    });
  }

  private writePose(values: PoseValues, pose: Pose): void {
    const locals = pose.reset().edit();
    for (const bone of this.joints) {
      const local = localTransform(this.rig, bone, values);
      for (const property of PROPERTIES) locals.set(local[property], bone * TRANSFORM_SIZE + LAYOUT[property].offset);
    }
  }

  /** Nothing can be measured against a scale of zero, so there the basis has a scale of 1. */
  private basisOf(values: PoseValues | null): Pose {
    const basis = new Pose(flatSkeleton(this.rig));
    if (values) this.writePose(values, basis);
    for (const bone of this.rig.bones.keys()) {
      const [x, y, z] = basis.getLocal(bone).scale;
      basis.setLocal(bone, { scale: [x || 1, y || 1, z || 1] });
    }
    return basis;
  }

  private leadingValue(channel: number): number {
    return this.layers[this.leaders[channel]]?.values[channel] ?? 0;
  }

  /**
   * The rig's channels, in counts, at a time in ms. Angles keep the whole turns of the layer that leads them, and follow
   * on from `previous`, the result of the last call, if that is given. A channel that moves nothing is its leader's.
   */
  sample(time: number, previous?: Float64Array): Float64Array {
    const { rig, layerPose, mixed } = this;
    const offsets = previous?.map((value, channel) => value - this.leadingValue(channel));
    mixed.reset();
    for (const [index, { mask, kept, basis, values }] of this.layers.entries()) {
      const { sequence, weight } = this.mix.layers[index];
      if (weight === 0) continue;
      this.writePose(sampleTime(sequence, this.timing.clocks[index](time), values), layerPose);
      if (basis) {
        addLayers([{ pose: poseDifference(layerPose, basis, layerPose), weight, mask }], mixed);
      } else {
        blendPoses(
          [
            { pose: mixed, weight: 1, mask: kept },
            { pose: layerPose, weight, mask },
          ],
          mixed,
        );
      }
    }
    const result = Float64Array.from(
      rig.channels,
      (_, channel) => this.leadingValue(channel) + (offsets?.[channel] ?? 0),
    );
    for (const bone of this.joints) writeChannelValues(rig, bone, mixed.getLocal(bone), result);
    return result;
  }
}
