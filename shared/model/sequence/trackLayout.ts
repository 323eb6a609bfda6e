import { range } from '../../base/math/scalar.ts';
import { HOLD_CHANNELS, type Hold } from './hold.ts';
import type { KeyLayer } from './layer.ts';
import { PROP_CHANNELS, type Prop } from './prop.ts';
import { firstCustomChannel, type Sequence } from './sequence.ts';
import { EMPTY_TRACK, type Track } from './track.ts';

// All of a sequence's tracks are in one list, so that every edit of keys or timing works on any of them:
//
//   the rig's channels | the path | custom tracks | each layer: the rig's channels, its weight | each hold's
//   | each prop's

export type TrackLayout = Pick<Sequence, 'rig' | 'customChannels' | 'layers' | 'holds'>;

/** What a track is for. `channel` is one of the rig's, and `part` an index into that kind's own list of channels. */
export type TrackRole =
  | { readonly kind: 'pose'; readonly channel: number; readonly layer: number | null }
  | { readonly kind: 'path' | 'custom'; readonly part: number }
  | { readonly kind: 'weight'; readonly layer: number }
  | { readonly kind: 'hold'; readonly hold: number; readonly part: number }
  | { readonly kind: 'prop'; readonly prop: number; readonly part: number };

/** A layer, a hold or a prop, with its own tracks. Missing ones are empty. */
export interface Keyed<Item> {
  readonly item: Item;
  readonly tracks: readonly Track[];
}

/** The track of the rig's first channel on a layer, or for null in the base keys. */
export function firstPoseChannel({ rig, customChannels }: TrackLayout, layer: number | null): number {
  return layer === null ? 0 : firstCustomChannel(rig) + customChannels.length + layer * (rig.channels.length + 1);
}

/** `firstPoseChannel` of the base keys, and then of each layer. */
export function firstPoseChannels(layout: TrackLayout): number[] {
  return [null, ...layout.layers.keys()].map((layer) => firstPoseChannel(layout, layer));
}

export function weightChannel(layout: TrackLayout, layer: number): number {
  return firstPoseChannel(layout, layer) + layout.rig.channels.length;
}

export function firstHoldChannel(layout: TrackLayout, hold: number): number {
  return firstPoseChannel(layout, layout.layers.length) + hold * HOLD_CHANNELS.length;
}

export function firstPropChannel(layout: TrackLayout, prop: number): number {
  return firstHoldChannel(layout, layout.holds.length) + prop * PROP_CHANNELS.length;
}

export function trackCountOf(layout: TrackLayout & { readonly props: readonly unknown[] }): number {
  return firstPropChannel(layout, layout.props.length);
}

export function trackRole(layout: TrackLayout, track: number): TrackRole {
  const count = layout.rig.channels.length;
  const [customs, layers, holds] = [
    firstCustomChannel(layout.rig),
    firstPoseChannel(layout, 0),
    firstHoldChannel(layout, 0),
  ];
  if (track < count) return { kind: 'pose', channel: track, layer: null };
  if (track < customs) return { kind: 'path', part: track - count };
  if (track < layers) return { kind: 'custom', part: track - customs };
  if (track < holds) {
    const [layer, channel] = [Math.floor((track - layers) / (count + 1)), (track - layers) % (count + 1)];
    return channel === count ? { kind: 'weight', layer } : { kind: 'pose', channel, layer };
  }
  const [amongProps, parts] = [track - firstPropChannel(layout, 0), PROP_CHANNELS.length];
  if (amongProps >= 0) return { kind: 'prop', prop: Math.floor(amongProps / parts), part: amongProps % parts };
  const size = HOLD_CHANNELS.length;
  return { kind: 'hold', hold: Math.floor((track - holds) / size), part: (track - holds) % size };
}

function keyed<Item>({ tracks }: Sequence, items: readonly Item[], first: number, size: number): Keyed<Item>[] {
  return items.map((item, index) => ({ item, tracks: tracks.slice(first + index * size, first + (index + 1) * size) }));
}

function spliced(
  tracks: readonly Track[],
  from: number,
  to: number,
  items: readonly Keyed<unknown>[],
  size: number,
): Track[] {
  const added = items.flatMap((each) => range(size).map((part) => each.tracks[part] ?? EMPTY_TRACK));
  return [...tracks.slice(0, from), ...added, ...tracks.slice(to)];
}

export function keyedLayers(sequence: Sequence): Keyed<KeyLayer>[] {
  return keyed(sequence, sequence.layers, firstPoseChannel(sequence, 0), sequence.rig.channels.length + 1);
}

export function withLayers(sequence: Sequence, layers: readonly Keyed<KeyLayer>[]): Sequence {
  if (layers.length === 0 && sequence.layers.length === 0) return sequence;
  const [from, to] = [firstPoseChannel(sequence, 0), firstHoldChannel(sequence, 0)];
  const tracks = spliced(sequence.tracks, from, to, layers, sequence.rig.channels.length + 1);
  return { ...sequence, layers: layers.map(({ item }) => item), tracks };
}

export function keyedHolds(sequence: Sequence): Keyed<Hold>[] {
  return keyed(sequence, sequence.holds, firstHoldChannel(sequence, 0), HOLD_CHANNELS.length);
}

export function withHolds(sequence: Sequence, holds: readonly Keyed<Hold>[]): Sequence {
  if (holds.length === 0 && sequence.holds.length === 0) return sequence;
  const [from, to] = [firstHoldChannel(sequence, 0), firstHoldChannel(sequence, sequence.holds.length)];
  const tracks = spliced(sequence.tracks, from, to, holds, HOLD_CHANNELS.length);
  return { ...sequence, holds: holds.map(({ item }) => item), tracks };
}

export function keyedProps(sequence: Sequence): Keyed<Prop>[] {
  return keyed(sequence, sequence.props, firstPropChannel(sequence, 0), PROP_CHANNELS.length);
}

/** Holds go by a prop's place in the list, so a caller that changes places must change them too. */
export function withProps(sequence: Sequence, props: readonly Keyed<Prop>[]): Sequence {
  if (props.length === 0 && sequence.props.length === 0) return sequence;
  const [from, to] = [firstPropChannel(sequence, 0), sequence.tracks.length];
  const tracks = spliced(sequence.tracks, from, to, props, PROP_CHANNELS.length);
  return { ...sequence, props: props.map(({ item }) => item), tracks };
}
