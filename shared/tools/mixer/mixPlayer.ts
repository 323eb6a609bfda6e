import { InputError } from '../../base/errors.ts';
import type { Matrices } from '../../base/math/matrix.ts';
import { distanceBetween, invertMove, moved, type Placement, repeatedMove } from '../../base/math/placement.ts';
import { clamp, range } from '../../base/math/scalar.ts';
import { blendPaths } from '../../evaluate/blendPaths.ts';
import { fitValues, matricesOfPose, poseOfValues, restPose, runtimeSkeleton } from '../../evaluate/runtimePose.ts';
import { sampleFrame, sampleTime } from '../../evaluate/sample.ts';
import type { PoseValues, Rig } from '../../model/rig/rig.ts';
import { addLayers, poseDifference } from '../../runtime/clip/additive.ts';
import { blendPoses } from '../../runtime/clip/blend.ts';
import type { Pose } from '../../runtime/clip/pose.ts';
import { type Mix, maskedBones, sharesOf } from './mix.ts';
import { type MixTiming, mixTiming } from './timing.ts';

/** Steps in which a path's length is measured. */
const PATH_STEPS = 32;

interface PlayingLayer {
  /** For each bone of the poses: the layer's mask, and what a blend leaves to the layers before it. */
  readonly mask: Float32Array;
  readonly kept: Float32Array;
  /** What an additive layer is a difference from. */
  readonly basis: Pose | null;
  /** Its channels at the time last sampled. */
  readonly values: Float64Array;
}

/** Plays a mix through the runtime's own blending, as a game would play those layers. */
export class MixPlayer {
  readonly mix: Mix;
  readonly rig: Rig;
  readonly timing: MixTiming;
  private readonly layers: readonly PlayingLayer[];
  private readonly path: (time: number) => Placement;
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
    const { legShares, clocks, duration } = this.timing;
    const shares = mix.layers.map(({ sequence }, layer) => ({
      sequence,
      weight: legShares[layer],
      clock: clocks[layer],
    }));
    this.path = blendPaths(shares, duration);
    const { order } = runtimeSkeleton(rig);
    this.layerPose = restPose(rig);
    this.mixed = restPose(rig);
    this.layers = mix.layers.map(({ sequence, mask: region, mode, weight }) => {
      const mask = new Float32Array(rig.bones.length);
      for (const bone of maskedBones(rig, region)) mask[order[bone]] = 1;
      const basis = mode === 'blend' ? null : this.basisOf(mode === 'addFirst' ? sampleFrame(sequence, 0) : null);
      return { mask, kept: mask.map((on) => 1 - on * weight), basis, values: new Float64Array(rig.channels.length) };
    });
    this.leaders = rig.channels.map(({ bone }) => {
      const shares = sharesOf(mix.layers, (layer) => this.layers[layer].mask[order[bone < 0 ? rig.body : bone]] > 0);
      return Math.max(...shares) > 0 ? shares.indexOf(Math.max(...shares)) : -1;
    });
  }

  /** Nothing can be measured against a scale of zero, so there the basis has a scale of 1. */
  private basisOf(values: PoseValues | null): Pose {
    const basis = values ? poseOfValues(this.rig, values) : restPose(this.rig);
    for (const bone of this.rig.bones.keys()) {
      const [x, y, z] = basis.getLocal(bone).scale;
      basis.setLocal(bone, { scale: [x || 1, y || 1, z || 1] });
    }
    return basis;
  }

  private leadingValue(channel: number): number {
    return this.layers[this.leaders[channel]]?.values[channel] ?? 0;
  }

  /** Where the figure is after `elapsed` ms. Each layer moves it by its share of the legs, and a loop's laps add up. */
  placementAt(elapsed: number): Placement {
    const { loops, duration } = this.timing;
    if (!loops) return this.path(clamp(elapsed, 0, duration));
    const laps = Math.floor(elapsed / duration);
    const lap = moved(this.path(duration), invertMove(this.path(0)));
    return moved(repeatedMove(lap, laps), this.path(elapsed - laps * duration));
  }

  /** Over the ground, in m/s. */
  get meanSpeed(): number {
    const { duration } = this.timing;
    const places = range(PATH_STEPS + 1).map((step) => this.path((step * duration) / PATH_STEPS));
    const metres = places.slice(1).reduce((sum, place, before) => sum + distanceBetween(places[before], place), 0);
    return (1000 * metres) / (duration || 1);
  }

  /** Each bone's stage matrix, in place, at a time in ms. */
  matrices(time: number, out?: Matrices): Matrices {
    return matricesOfPose(this.rig, this.poseAt(time), out);
  }

  /**
   * The rig's channels, in counts, at a time in ms. Angles keep the whole turns of the layer that leads them, and follow
   * on from `previous`, the result of the last call, if that is given. A channel that moves nothing is its leader's.
   */
  sample(time: number, previous?: Float64Array): Float64Array {
    const offsets = previous?.map((value, channel) => value - this.leadingValue(channel));
    const pose = this.poseAt(time);
    const guess = Float64Array.from(
      this.rig.channels,
      (_, channel) => this.leadingValue(channel) + (offsets?.[channel] ?? 0),
    );
    return fitValues(this.rig, pose, guess);
  }

  private poseAt(time: number): Pose {
    const { rig, layerPose, mixed } = this;
    mixed.reset();
    for (const [index, { mask, kept, basis, values }] of this.layers.entries()) {
      const { sequence, weight } = this.mix.layers[index];
      if (weight === 0) continue;
      poseOfValues(rig, sampleTime(sequence, this.timing.clocks[index](time), values), layerPose);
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
    return mixed;
  }
}
