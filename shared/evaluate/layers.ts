import { memoize } from '../base/memoize.ts';
import { allChannels, channelsOfBones } from '../model/rig/structure.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { FULL_WEIGHT } from '../model/sequence/layer.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { firstPoseChannel, trackRole, weightChannel } from '../model/sequence/trackLayout.ts';

/** Whether a layer is muted, or gives way to one that is solo. */
export function isSilent({ layers }: Sequence, layer: number): boolean {
  return layers[layer].muted || (!layers[layer].solo && layers.some(({ solo }) => solo));
}

/** For each layer, the rig's channels that it changes. None if it is silent. */
export const layerChannels = memoize((sequence: Sequence): readonly (readonly number[])[] => {
  const { rig, layers, tracks } = sequence;
  return layers.map(({ mask }, layer) => {
    if (isSilent(sequence, layer)) return [];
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

/** What a layer's own track holds for one of the rig's channels. */
export function layerValue(sequence: Sequence, layer: number, channel: number, frame: number): number {
  return valueAt(sequence.tracks[firstPoseChannel(sequence, layer) + channel], frame, periodOf(sequence));
}

/** Lays one layer over the pose below it. Angles are not wrapped: a fade would flip where two are half a turn apart. */
function applyLayer(sequence: Sequence, layer: number, frame: number, values: Float64Array): void {
  const weight = layerWeight(sequence, layer, frame);
  const kept = sequence.layers[layer].mode === 'add' ? 1 : 1 - weight;
  for (const channel of layerChannels(sequence)[layer]) {
    values[channel] = kept * values[channel] + weight * layerValue(sequence, layer, channel, frame);
  }
}

/** The pose that the keys and the layers below `layer` give at a frame. Only `channels` are right, if they are given. */
export function sampleBelow(
  sequence: Sequence,
  layer: number,
  frame: number,
  channels?: readonly number[],
  out: Float64Array = new Float64Array(sequence.rig.channels.length),
): Float64Array {
  const { rig, tracks } = sequence;
  const period = periodOf(sequence);
  if (channels) for (const channel of channels) out[channel] = valueAt(tracks[channel], frame, period);
  else
    for (let channel = 0; channel < rig.channels.length; channel++)
      out[channel] = valueAt(tracks[channel], frame, period);
  for (let below = 0; below < layer; below++) applyLayer(sequence, below, frame, out);
  return out;
}

/** As `sampleBelow`, with all the layers: the pose before any hold, which is what posing changes. */
export function sampleLayers(
  sequence: Sequence,
  frame: number,
  out?: Float64Array,
  channels?: readonly number[],
): Float64Array {
  return sampleBelow(sequence, sequence.layers.length, frame, channels, out);
}

/** Any track's value at a frame. One with no keys has the value that, as a key, would leave the frame as it is. */
export function trackValue(sequence: Sequence, track: number, frame: number): number {
  if (sequence.tracks[track].keyCount > 0) return valueAt(sequence.tracks[track], frame, periodOf(sequence));
  const role = trackRole(sequence, track);
  if (role.kind === 'weight') return FULL_WEIGHT;
  if (role.kind !== 'pose' || role.layer === null || sequence.layers[role.layer].mode === 'add') return 0;
  return sampleBelow(sequence, role.layer, frame, [role.channel])[role.channel];
}
