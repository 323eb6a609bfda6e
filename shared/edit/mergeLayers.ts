import { InputError } from '../base/errors.ts';
import { storedValue } from '../base/limits.ts';
import { range } from '../base/math/scalar.ts';
import { layerChannels, layerWeight } from '../evaluate/layers.ts';
import type { LimbKind } from '../model/rig/rig.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { Curve, columnsOf, EMPTY_TRACK, type Track, trackFromColumns } from '../model/sequence/track.ts';
import { trackFromKeys } from '../model/sequence/trackEdits.ts';
import { firstPoseChannel, keyedLayers, weightChannel, withLayers } from '../model/sequence/trackLayout.ts';
import { fitTrack, fittingFrames } from './fitTrack.ts';
import { removeLayer } from './layers.ts';
import { limbPairs, restoreLinks } from './link.ts';
import { mapTracks } from './tracks.ts';

/** A track times a weight. A channel's value after any layers is a sum of these. */
interface Term {
  readonly track: Track;
  weight(frame: number): number;
}

/** In a loop, even a lone key's handles can make a curve. */
function isStill({ keyCount, chunks }: Track): boolean {
  return keyCount <= 1 && chunks.every(({ handles }) => !handles);
}

/** The terms of one channel, once a layer is laid over them. */
function withLayer(sequence: Sequence, layer: number, channel: number, below: readonly Term[]): readonly Term[] {
  if (!layerChannels(sequence)[layer].includes(channel)) return below;
  const weight = (frame: number): number => layerWeight(sequence, layer, frame);
  const faded = (term: Term): Term => ({ ...term, weight: (frame) => term.weight(frame) * (1 - weight(frame)) });
  const track = sequence.tracks[firstPoseChannel(sequence, layer) + channel];
  return [...(sequence.layers[layer].mode === 'add' ? below : below.map(faded)), { track, weight }];
}

/** The terms of one channel from the base keys and the lowest `count` layers. */
function termsOf(sequence: Sequence, count: number, channel: number): readonly Term[] {
  const base: readonly Term[] = [{ track: sequence.tracks[channel], weight: () => 1 }];
  return range(count).reduce((below, layer) => withLayer(sequence, layer, channel, below), base);
}

/** At least one key. Where just one curve moves and the weights are steady, its keys stay on their frames. */
function trackOfSum(sequence: Sequence, terms: readonly Term[]): Track {
  const [frames, period] = [fittingFrames(sequence), periodOf(sequence)];
  const sum = (some: readonly Term[], frame: number): number =>
    some.reduce((total, { track, weight }) => total + weight(frame) * valueAt(track, frame, period), 0);
  const isSteady = terms.every(({ weight }) => frames.every((frame) => Math.abs(weight(frame) - weight(0)) < 1e-9));
  const moving = terms.filter(({ track, weight }) => !isStill(track) && Math.abs(weight(0)) > 1e-9);
  const still = (value: number): Track => trackFromKeys([{ frame: 0, value: storedValue(value), curve: Curve.smooth }]);
  if (isSteady && moving.length === 0) return still(sum(terms, 0));
  if (isSteady && moving.length === 1) {
    const [{ track, weight }] = moving;
    const shift = sum(
      terms.filter((term) => term !== moving[0]),
      0,
    );
    const keys = columnsOf(track);
    const values = keys.values.map((value) => storedValue(shift + weight(0) * value));
    const handles = keys.handles?.map((field, at) => (at % 2 === 1 ? storedValue(weight(0) * field) : field)) ?? null;
    return trackFromColumns({ ...keys, values, handles }, track);
  }
  const fitted = fitTrack(
    sequence,
    frames.map((frame) => sum(terms, frame)),
  );
  return fitted.keyCount > 0 ? fitted : still(0);
}

/** A layer with a changing weight, or a mask over one side, makes linked limbs unlike. Merged, they cannot stay linked. */
function relinked(before: Sequence, merged: Sequence, layers: readonly number[]): Sequence {
  const { link, rig, tracks } = before;
  if (!link) return merged;
  const staysLinked = (kind: LimbKind): boolean =>
    link[kind] &&
    layers.every((layer) => {
      const moved = new Set(layerChannels(before)[layer]);
      const isSteady = isStill(tracks[weightChannel(before, layer)]);
      return limbPairs(rig, kind).every(
        ({ left, right }) => moved.has(left) === moved.has(right) && (isSteady || !moved.has(left)),
      );
    });
  return restoreLinks(before, { ...merged, link: { ...link, arm: staysLinked('arm'), leg: staysLinked('leg') } });
}

/** The same motion with the lowest `count` layers merged into the base keys. Silent ones are dropped; holds stay. */
export function flattenLayers(sequence: Sequence, count = sequence.layers.length): Sequence {
  if (count === 0) return sequence;
  const moved = new Set(layerChannels(sequence).slice(0, count).flat());
  const merged = mapTracks(withLayers(sequence, keyedLayers(sequence).slice(count)), (track, channel) =>
    moved.has(channel) ? trackOfSum(sequence, termsOf(sequence, count, channel)) : track,
  );
  return relinked(sequence, merged, range(count));
}

/**
 * Merges a layer into the one below, or the lowest into the base keys. The motion stays the same. The lower layer keeps
 * its name and mode; both weights go into the keys, and keys outside the masks are dropped.
 */
export function mergeDown(sequence: Sequence, layer: number): Sequence {
  const { layers, rig } = sequence;
  const into = layer - 1;
  if (layers.some(({ solo }) => solo)) throw new InputError('Switch solo off before merging layers.');
  const muted = [layers[layer], layers[into]].find((each) => each?.muted);
  if (muted) throw new InputError(`"${muted.name}" is muted. Unmute it before merging, or delete it.`);
  if (into < 0) return flattenLayers(sequence, 1);

  const [lower, upper] = [layers[into], layers[layer]];
  const moved = new Set([into, layer].flatMap((each) => layerChannels(sequence)[each]));
  const tracks = rig.channels.map((_, channel) => {
    if (!moved.has(channel)) return EMPTY_TRACK;
    const [below, all] = [into, layer + 1].map((count) => termsOf(sequence, count, channel));
    const lessBelow = (term: Term, at: number): Term =>
      at < below.length ? { ...term, weight: (frame) => term.weight(frame) - below[at].weight(frame) } : term;
    return trackOfSum(sequence, lower.mode === 'add' ? all.map(lessBelow) : all);
  });
  const mask = lower.mask && upper.mask && [...new Set([...lower.mask, ...upper.mask])].sort((a, b) => a - b);
  const rest = removeLayer(sequence, layer);
  const merged = withLayers(rest, keyedLayers(rest).with(into, { item: { ...lower, mask }, tracks }));
  // What lies below two layers that only add is no part of their sum.
  const isSum = lower.mode === 'add' && upper.mode === 'add';
  return relinked(sequence, merged, range(layer + 1).slice(isSum ? into : 0));
}
