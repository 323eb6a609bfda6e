import { storedValue } from '../base/limits.ts';
import { range } from '../base/math/scalar.ts';
import { layerChannels, layerWeight, sampleLayers } from '../evaluate/layers.ts';
import { valueAt } from '../model/sequence/curve.ts';
import type { KeyLayer } from '../model/sequence/layer.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { Curve, columnsOf, EMPTY_TRACK, keysOf, type Track, trackFromColumns } from '../model/sequence/track.ts';
import { denseTrack, signKeys, trackFromKeys } from '../model/sequence/trackEdits.ts';
import {
  firstPoseChannel,
  type Keyed,
  keyedLayers,
  weightChannel,
  withHolds,
  withLayers,
} from '../model/sequence/trackLayout.ts';
import { fitTrack, fittingFrames } from './fitTrack.ts';
import { restoreLinks } from './link.ts';
import { flattenLayers } from './mergeLayers.ts';
import { reduceTrack } from './reduceTrack.ts';
import { resample } from './resample.ts';
import { mapTracks } from './tracks.ts';

/** Puts a sequence that has no layers on another rig. */
type Convert = (sequence: Sequence) => Sequence;

/** In counts: the difference that rounding and fitting leave between two conversions of one motion. */
const NOISE = 4;

/** The motion without holds, up to a layer and then with it, unmuted and at full weight. */
function belowAndWith(sequence: Sequence, layer: number): Sequence[] {
  const layers = keyedLayers(sequence).map(({ item, tracks }) => ({ item: { ...item, solo: false }, tracks }));
  const { item, tracks } = layers[layer];
  const full = { item: { ...item, muted: false }, tracks: tracks.slice(0, sequence.rig.channels.length) };
  const bare = withHolds(sequence, []);
  return [layers.slice(0, layer), [...layers.slice(0, layer), full]].map((some) => withLayers(bare, some));
}

/** A layer for the other rig, from what it does to the converted motion. `timed` is the source on the result's frames. */
function carriedLayer(sequence: Sequence, timed: Sequence, layer: number, convert: Convert): Keyed<KeyLayer> {
  const item = sequence.layers[layer];
  const sources = belowAndWith(sequence, layer);
  // A conversion maps `parts` to the other rig's bones, which is what the mask needs too.
  const [below, above] = sources.map((each) => convert({ ...flattenLayers(each), parts: item.mask }));
  const own = layerChannels(sources[1])[layer].map((channel) => timed.tracks[firstPoseChannel(timed, layer) + channel]);
  const images = own.flatMap((track) => [track, trackFromColumns(signKeys(columnsOf(track), -1))]);
  const keys = [...new Map(own.flatMap(keysOf).map((key) => [key.frame, key])).values()];
  const [frames, period] = [range(timed.frameCount), periodOf(timed)];

  const tracks = above.rig.channels.map((_, channel): Track => {
    const [before, after] = [below, above].map(({ tracks }) =>
      frames.map((at) => valueAt(tracks[channel], at, period)),
    );
    const changes = frames.map((frame) => after[frame] - before[frame]);
    if (changes.every((change) => Math.abs(change) <= NOISE)) return EMPTY_TRACK;
    const wanted = item.mode === 'add' ? changes : after;
    const same = images.find((track) =>
      frames.every((at) => Math.abs(valueAt(track, at, period) - wanted[at]) <= NOISE),
    );
    if (same) return same;
    if (item.mode === 'override')
      return reduceTrack(
        above.tracks[channel].keyCount > 0 ? above.tracks[channel] : denseTrack(1, () => 0),
        period,
        NOISE,
        true,
      );
    if (own.every(({ keyCount }) => keyCount === 1)) {
      const mean = storedValue(changes.reduce((sum, change) => sum + change) / changes.length);
      return Math.abs(mean) <= NOISE
        ? EMPTY_TRACK
        : trackFromKeys([{ frame: keys[0].frame, value: mean, curve: Curve.smooth }]);
    }
    return trackFromKeys(
      keys.map(({ frame, curve }) => ({
        frame,
        value: storedValue(changes[frame]),
        curve: curve === Curve.bezier ? Curve.smooth : curve,
      })),
    );
  });
  const keyedBones = above.rig.channels.filter((_, channel) => tracks[channel].keyCount > 0).map(({ bone }) => bone);
  const mask =
    item.mask &&
    [...new Set([...(above.parts ?? []), ...keyedBones])].filter((bone) => bone >= 0).sort((a, b) => a - b);
  return { item: { ...item, mask }, tracks: [...tracks, timed.tracks[weightChannel(timed, layer)]] };
}

/** Changes the base keys so that, with the layers, they give the motion of `whole`, wherever they show through. */
function matched(layered: Sequence, whole: Sequence): Sequence {
  const [frames, period] = [fittingFrames(layered), periodOf(layered)];
  const pose = new Float64Array(layered.rig.channels.length);
  const poses = frames.map((frame) => Float32Array.from(sampleLayers(layered, frame, pose)));
  return mapTracks(layered, (track, channel) => {
    if (channel >= pose.length) return track;
    const covering = range(layered.layers.length).filter(
      (layer) => layered.layers[layer].mode === 'override' && layerChannels(layered)[layer].includes(channel),
    );
    const misses = frames.map((frame, at) => {
      const share = covering.reduce((left, layer) => left * (1 - layerWeight(layered, layer, frame)), 1);
      // Where the base hardly shows, making up for a miss would take a leap in its keys.
      return (
        ((valueAt(whole.tracks[channel], frame, period) - poses[at][channel]) / Math.max(share, 0.5)) *
        Math.min(2 * Math.max(share, 0), 1)
      );
    });
    if (misses.every((miss) => Math.abs(miss) <= NOISE)) return track;
    return fitTrack(
      layered,
      frames.map((frame, at) => valueAt(track, frame, period) + misses[at]),
    );
  });
}

/**
 * Converts a sequence to another rig, and keeps its layers editable. Each keeps its name, mode, weight and switches, and
 * an additive one its keys' frames, so that one pose is still one pose. What such sparse keys cannot say on the other
 * rig goes into the base keys, and the motion is that of converting the whole.
 */
export function carryLayers(sequence: Sequence, convert: Convert): Sequence {
  if (sequence.layers.length === 0) return convert(sequence);
  const whole = convert(flattenLayers(sequence));
  const base = convert(withLayers(withHolds(sequence, []), []));
  const timed = whole.frameCount === sequence.frameCount ? sequence : resample(sequence, whole.frameCount);
  const layers = sequence.layers.map((_, layer) => carriedLayer(sequence, timed, layer, convert));
  const onBase = mapTracks(whole, (track, channel) =>
    channel < whole.rig.channels.length ? base.tracks[channel] : track,
  );
  return restoreLinks(whole, matched(withLayers(onBase, layers), whole));
}
