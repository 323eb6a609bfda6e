import { TURN } from '../base/math/scalar.ts';
import { memoize } from '../base/memoize.ts';
import { allChannels, channelsOfBones } from '../model/rig/structure.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { FULL_WEIGHT } from '../model/sequence/layer.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { firstPoseChannel, weightChannel } from '../model/sequence/trackLayout.ts';

/** For each layer, the rig's channels that it changes. None if it is silent. */
export const layerChannels = memoize((sequence: Sequence): readonly (readonly number[])[] => {
  const { rig, layers, tracks } = sequence;
  const hasSolo = layers.some(({ solo }) => solo);
  return layers.map(({ mask, muted, solo }, layer) => {
    if (muted || (hasSolo && !solo)) return [];
    const first = firstPoseChannel(sequence, layer);
    return (mask ? channelsOfBones(rig, mask) : allChannels(rig)).filter(
      (channel) => tracks[first + channel].keyCount > 0,
    );
  });
});

/** 1 unless it is keyed. */
export function layerWeight(sequence: Sequence, layer: number, frame: number): number {
  const track = sequence.tracks[weightChannel(sequence, layer)];
  return track.keyCount === 0 ? 1 : valueAt(track, frame, periodOf(sequence)) / FULL_WEIGHT;
}

/** Lays one layer over the pose below it. */
export function applyLayer(sequence: Sequence, layer: number, frame: number, values: Float64Array): void {
  const [first, weight] = [firstPoseChannel(sequence, layer), layerWeight(sequence, layer, frame)];
  for (const channel of layerChannels(sequence)[layer]) {
    let change = valueAt(sequence.tracks[first + channel], frame, periodOf(sequence));
    if (sequence.layers[layer].mode === 'override') {
      change -= values[channel];
      // A capture's angles may be whole turns from a posed key's.
      if (sequence.rig.channels[channel].kind === 'rotate') change -= TURN * Math.round(change / TURN);
    }
    values[channel] += weight * change;
  }
}

/**
 * The pose that the keys and the layers give at a frame, before any hold: what posing changes. Only `channels` are
 * right, if they are given.
 */
export function sampleLayers(
  sequence: Sequence,
  frame: number,
  out: Float64Array = new Float64Array(sequence.rig.channels.length),
  channels?: readonly number[],
): Float64Array {
  const { rig, tracks, layers } = sequence;
  const period = periodOf(sequence);
  if (channels) for (const channel of channels) out[channel] = valueAt(tracks[channel], frame, period);
  else
    for (let channel = 0; channel < rig.channels.length; channel++)
      out[channel] = valueAt(tracks[channel], frame, period);
  for (let layer = 0; layer < layers.length; layer++) applyLayer(sequence, layer, frame, out);
  return out;
}
