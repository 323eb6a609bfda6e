import { range } from '../../base/math/scalar.ts';
import { writeChannelValues } from '../../evaluate/kinematics/channelValues.ts';
import { localTransform } from '../../evaluate/kinematics/forward.ts';
import { layerValue, sampleBelow } from '../../evaluate/layers.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { Curve, EMPTY_TRACK, type Track } from '../../model/sequence/track.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { keyedLayers, withLayers } from '../../model/sequence/trackLayout.ts';
import { meansTheSame, reexpressedTracks } from './reexpress.ts';

const KINDS = ['move', 'rotate', 'scale'] as const;

/** The tracks that do on `below`, at full weight, what a layer of `sequence` does. `below` has the layers under it. */
function layerTracks(sequence: Sequence, layer: number, below: Sequence): Track[] {
  const [source, rig] = [sequence.rig, below.rig];
  const { item, tracks: own } = keyedLayers(sequence)[layer];
  const tracks = [...rig.channels.map(() => EMPTY_TRACK), own[source.channels.length]];
  const changed = range(rig.bones.length).flatMap((bone) =>
    KINDS.flatMap((kind) => {
      const [from, to] = [channelsOfKind(source, bone, kind), channelsOfKind(rig, bone, kind)];
      const keyed = from.filter((channel) => own[channel].keyCount > 0);
      if (keyed.length > 0 && !meansTheSame(source, rig, bone, kind)) return [{ bone, keyed, to }];
      for (const channel of keyed) tracks[to[from.indexOf(channel)]] = own[channel];
      return [];
    }),
  );
  if (changed.length === 0) return tracks;

  const isAdded = item.mode === 'add';
  const poses = range(sequence.frameCount).map((frame) => {
    const [pose, under] = [sampleBelow(sequence, layer, frame), sampleBelow(below, layer, frame)];
    const values = under.slice();
    for (const channel of changed.flatMap(({ keyed }) => keyed)) {
      pose[channel] = (isAdded ? pose[channel] : 0) + layerValue(sequence, layer, channel, frame);
    }
    for (const { bone } of changed) writeChannelValues(rig, bone, localTransform(source, bone, pose), values);
    return isAdded ? values.map((value, channel) => value - under[channel]) : values;
  });
  for (const channel of changed.flatMap(({ to }) => to)) {
    tracks[channel] = denseTrack(sequence.frameCount, (frame) => poses[frame][channel], Curve.linear);
  }
  return tracks;
}

/** A sequence and its layers in the channels of another rig with the same bones. A layer keeps its keys where it can. */
export function reexpressed(sequence: Sequence, rig: Rig): Sequence {
  const base = withLayers(sequence, []);
  return sequence.layers.reduce(
    (below: Sequence, item, layer) =>
      withLayers(below, [...keyedLayers(below), { item, tracks: layerTracks(sequence, layer, below) }]),
    { ...base, rig, tracks: reexpressedTracks(base, rig) },
  );
}
