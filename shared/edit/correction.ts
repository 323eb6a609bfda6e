import { InputError } from '../base/errors.ts';
import { COUNTS_PER_DEGREE, range } from '../base/math/scalar.ts';
import type { Rig } from '../model/rig/rig.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { type KeyLayer, MAX_LAYERS } from '../model/sequence/layer.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { intervalCount } from '../model/sequence/time.ts';
import { EMPTY_TRACK, type Track } from '../model/sequence/track.ts';
import { denseTrack } from '../model/sequence/trackEdits.ts';
import { type Keyed, keyedLayers, withLayers } from '../model/sequence/trackLayout.ts';
import { fitTrack, fittingFrames } from './fitTrack.ts';
import { linkedPairs, restoreLinks } from './link.ts';
import { reduceTrack } from './reduceTrack.ts';

// A tool's result goes on an additive layer, where it can be weighted, muted or edited, and the author's keys stay.

/** What to add to some of the rig's channels, in counts, at each of `correctionFrames`. */
export type Correction = ReadonlyMap<number, readonly number[]>;

/** In ms. Across longer intervals, a correction is followed between the frames too. */
const MAX_STRAIGHT_INTERVAL = 20;
/** A longer sequence is followed on its frames alone. */
const MAX_FITTED_FRAMES = 600;
/** How closely a layer's keys follow a correction: in degrees, and in mm. */
const TOLERANCE = { rotate: 0.02, move: 0.2 };

function isFitted(sequence: Sequence): boolean {
  const intervals = intervalCount(sequence);
  return intervals <= MAX_FITTED_FRAMES && sequence.duration > MAX_STRAIGHT_INTERVAL * intervals;
}

/** The frames in 0..K at which a tool works out its correction. They need not be whole. */
export function correctionFrames(sequence: Sequence): number[] {
  return isFitted(sequence) ? fittingFrames(sequence) : range(intervalCount(sequence) + 1);
}

/** The correction that `change` makes to the poses that `poseAt` gives. It returns null to leave one alone. */
export function correctionBy(
  sequence: Sequence,
  change: (frame: number, index: number) => readonly [before: Float64Array, after: Float64Array] | null,
): Correction {
  const frames = correctionFrames(sequence);
  const correction = new Map<number, number[]>();
  for (const [index, frame] of frames.entries()) {
    const [before, after] = change(frame, index) ?? [[], []];
    for (let channel = 0; channel < before.length; channel++) {
      if (after[channel] === before[channel]) continue;
      const changes = correction.get(channel) ?? new Array<number>(frames.length).fill(0);
      changes[index] = after[channel] - before[channel];
      correction.set(channel, changes);
    }
  }
  return correction;
}

function toleranceOf(rig: Rig, channel: number): number {
  const isAngle = rig.channels[channel].kind === 'rotate';
  return isAngle ? TOLERANCE.rotate * COUNTS_PER_DEGREE : TOLERANCE.move / rig.millimetresPerCount;
}

function sparseTrack(sequence: Sequence, values: readonly number[], tolerance: number): Track {
  if (values.every((value) => Math.abs(value) <= tolerance)) return EMPTY_TRACK;
  const dense = isFitted(sequence)
    ? fitTrack(sequence, values)
    : denseTrack(sequence.frameCount, (frame) => values[frame]);
  return reduceTrack(dense, periodOf(sequence), tolerance, true);
}

/** Whether more can be added to a layer's keys, and have its full effect. */
function takesMore({ item, tracks }: Keyed<KeyLayer>, name: string, solo: boolean): boolean {
  const isWhole = item.mode === 'add' && item.mask === null && !item.muted && item.solo === solo;
  return item.name === name && isWhole && tracks.at(-1)?.keyCount === 0;
}

/**
 * Adds a correction as the top layer, or to that layer if it has this name already. Of linked limbs, the right leads.
 * A correction too small to see leaves the sequence as it is.
 * @throws InputError if there is no room for another layer.
 */
export function withCorrection(sequence: Sequence, name: string, correction: Correction): Sequence {
  const { rig } = sequence;
  const changes = new Map(
    [...correction].filter(([channel, values]) => values.some((value) => Math.abs(value) > toleranceOf(rig, channel))),
  );
  if (changes.size === 0) return sequence;
  for (const { left, right } of linkedPairs(sequence)) if (changes.has(right)) changes.delete(left);

  const layers = keyedLayers(sequence);
  const solo = sequence.layers.some((layer) => layer.solo);
  const top = layers.at(-1);
  if (top && takesMore(top, name, solo)) layers.pop();
  if (layers.length >= MAX_LAYERS) {
    throw new InputError(`"${sequence.name}" has ${MAX_LAYERS} layers, which is the most. Merge one down first.`);
  }
  const fresh: Keyed<KeyLayer> = { item: { name, mode: 'add', mask: null, muted: false, solo }, tracks: [] };
  const layer = top && !layers.includes(top) ? top : fresh;
  const frames = correctionFrames(sequence);
  const tracks = rig.channels.map((_, channel) => {
    const [track, values] = [layer.tracks[channel] ?? EMPTY_TRACK, changes.get(channel)];
    const sums = values?.map((value, at) => value + valueAt(track, frames[at], periodOf(sequence)));
    return sums ? sparseTrack(sequence, sums, toleranceOf(rig, channel)) : track;
  });
  return restoreLinks(
    withLayers(sequence, [...layers, layer]),
    withLayers(sequence, [...layers, { ...layer, tracks }]),
  );
}

export function withoutLayersNamed(sequence: Sequence, name: string): Sequence {
  const kept = keyedLayers(sequence).filter(({ item }) => item.name !== name);
  return kept.length === sequence.layers.length ? sequence : withLayers(sequence, kept);
}
