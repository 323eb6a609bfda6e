import { InputError } from '../base/errors.ts';
import { storedValue } from '../base/limits.ts';
import { roundHalfAway } from '../base/math/scalar.ts';
import { uniqueName } from '../base/text.ts';
import { sampleBelow } from '../evaluate/layers.ts';
import { type KeyLayer, MAX_LAYERS } from '../model/sequence/layer.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { columnsOf, keyAfter, trackFromColumns } from '../model/sequence/track.ts';
import { keyedLayers, weightChannel, withLayers } from '../model/sequence/trackLayout.ts';
import type { PoseTarget } from './layerPose.ts';
import { setValues } from './pose.ts';

/** Adds a layer with no keys, on top unless `at` is given. A name that is taken gets a number. */
export function addLayer(sequence: Sequence, fields: Partial<KeyLayer> = {}, at = sequence.layers.length): Sequence {
  const { layers } = sequence;
  if (layers.length >= MAX_LAYERS)
    throw new InputError(`A sequence can have ${MAX_LAYERS} layers. Merge some down first.`);
  const name = uniqueName(
    fields.name ?? 'Layer',
    layers.map((layer) => layer.name),
  );
  // Beside a solo layer, it would be silent from the start.
  const item: KeyLayer = {
    mode: 'add',
    mask: null,
    muted: false,
    solo: layers.some(({ solo }) => solo),
    ...fields,
    name,
  };
  return withLayers(sequence, keyedLayers(sequence).toSpliced(at, 0, { item, tracks: [] }));
}

export function removeLayer(sequence: Sequence, layer: number): Sequence {
  return withLayers(sequence, keyedLayers(sequence).toSpliced(layer, 1));
}

/** `to` is its place afterwards, with 0 just above the base keys. */
export function moveLayer(sequence: Sequence, layer: number, to: number): Sequence {
  if (to === layer) return sequence;
  const layers = keyedLayers(sequence);
  return withLayers(sequence, layers.toSpliced(layer, 1).toSpliced(to, 0, layers[layer]));
}

export function changeLayer(
  sequence: Sequence,
  layer: number,
  changes: Partial<Pick<KeyLayer, 'mask' | 'muted' | 'solo'>>,
): Sequence {
  const changed = { ...sequence.layers[layer], ...changes };
  const isSame = JSON.stringify(changed) === JSON.stringify(sequence.layers[layer]);
  return isSame ? sequence : { ...sequence, layers: sequence.layers.with(layer, changed) };
}

export function renameLayer(sequence: Sequence, layer: number, wanted: string): Sequence {
  const { layers } = sequence;
  const name = wanted.trim();
  if (name === layers[layer].name) return sequence;
  if (name === '') throw new InputError('A layer needs a name.');
  if (layers.some((other) => other.name === name)) throw new InputError(`Another layer is already called "${name}".`);
  return { ...sequence, layers: layers.with(layer, { ...layers[layer], name }) };
}

/** Each key is restated, as a change to the pose below or as the pose itself, so that its frame looks the same. */
export function setLayerMode(sequence: Sequence, layer: number, mode: KeyLayer['mode']): Sequence {
  const layers = keyedLayers(sequence);
  const { item, tracks } = layers[layer];
  if (item.mode === mode) return sequence;
  const below = new Float64Array(sequence.rig.channels.length);
  const restated = tracks.map((track, channel) => {
    if (channel >= below.length) return track;
    const keys = columnsOf(track);
    for (const [key, frame] of keys.frames.entries()) {
      const value = sampleBelow(sequence, layer, frame, [channel], below)[channel];
      keys.values[key] = storedValue(keys.values[key] + (mode === 'add' ? -1 : 1) * roundHalfAway(value));
    }
    return trackFromColumns(keys, track);
  });
  return withLayers(sequence, layers.with(layer, { item: { ...item, mode }, tracks: restated }));
}

/** Keys a layer's weight, in counts. With `whole`, a weight that never changes stays so. */
export function setLayerWeight(
  sequence: Sequence,
  { layer, frame, whole }: PoseTarget & { readonly layer: number },
  weight: number,
): Sequence {
  const channel = weightChannel(sequence, layer);
  const track = sequence.tracks[channel];
  const keyFrame = whole && track.keyCount <= 1 ? (keyAfter(track, -1)?.frame ?? 0) : frame;
  return setValues(sequence, keyFrame, new Map([[channel, weight]]));
}
