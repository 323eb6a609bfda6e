import type { Axis } from '../../base/math/vector.ts';
import type { LimbKind, Rig } from '../rig/rig.ts';
import type { Footsteps } from './footsteps.ts';
import type { GaitRecipe } from './gait.ts';
import type { Hold } from './hold.ts';
import type { KeyLayer } from './layer.ts';
import type { OriginalClip } from './original.ts';
import { PATH_CHANNELS, type SteadyTravel } from './path.ts';
import type { Prop } from './prop.ts';
import type { Track } from './track.ts';

export type SequenceType = 'once' | 'cycle' | 'split';

/** In a split cycle, a linked left limb at frame f mirrors its right one at frame f + `offset`. */
export interface SplitLink extends Readonly<Record<LimbKind, boolean>> {
  /** Whole frames, 0..frameCount − 1. Half the frame count unless the author chose another. */
  readonly offset: number;
}

/** Something that sits on a frame, and follows it through every retiming. */
export type Mark = { readonly frame: number } & (
  | { readonly kind: 'event'; readonly name: string; readonly payload: number }
  | { readonly kind: 'marker'; readonly name: string }
  /** A frame at which the transition with this id may leave the sequence. */
  | { readonly kind: 'exit'; readonly transition: string }
  /** The frame at which the transition with this id arrives in the sequence. */
  | { readonly kind: 'entry'; readonly transition: string }
);

/** A foot is down from frame `start` to frame `end`, inclusive. In a loop, `end` < `start` runs across the seam. */
export interface Contact {
  /** An index into the rig's limbs. */
  readonly limb: number;
  readonly start: number;
  readonly end: number;
}

/** Counts in a float track's 1. A discrete track's values are the integers themselves. */
export const FLOAT_TRACK_COUNTS = 10_000;

/** A curve for the game to read, which moves no bone. */
export interface CustomChannel {
  readonly name: string;
  readonly kind: 'float' | 'discrete';
}

/** What a built clip takes out of one bone and keeps as the character's travel. Axes are the exported skeleton's. */
export interface RootMotionSettings {
  readonly bone: number;
  readonly axes: readonly Axis[];
  /** No turn, the turn about one axis, or all of it. */
  readonly turn: 'none' | Axis | 'all';
  readonly reference: 'rest' | 'first' | 'origin';
}

/** What a `.ROT` file said that the rest of a sequence does not, kept so that it is written back. */
export interface LegacyHeader {
  /** A type letter other than I, C and S. It plays as a cycle. */
  readonly typeLetter?: string;
  /** An `II` or `IC` file's header integers after the frame count and the duration. */
  readonly rawHeader?: readonly number[];
}

/** Immutable plain data, like all of the document. */
export interface Sequence extends SteadyTravel {
  readonly id: string;
  readonly name: string;
  readonly rig: Rig;
  readonly type: SequenceType;
  readonly frameCount: number;
  /** In ms, at least 1 an interval. Whole, unless an import needed a fraction. */
  readonly duration: number;
  /** In ms, one an interval, adding up to `duration`. Null when frames are evenly spaced. */
  readonly frameDurations: readonly number[] | null;
  /** One for each of the rig's channels, and then those of the path, custom channels, layers, holds and props: see `trackLayout.ts`. */
  readonly tracks: readonly Track[];
  readonly customChannels: readonly CustomChannel[];
  /** Lowest first. */
  readonly layers: readonly KeyLayer[];
  /** Where two on one limb overlap, the later wins. */
  readonly holds: readonly Hold[];
  readonly props: readonly Prop[];
  /** Null unless the type is split and the frame count even. */
  readonly link: SplitLink | null;
  /** In frame order. */
  readonly marks: readonly Mark[];
  /** Null while contacts are found automatically. */
  readonly contacts: readonly Contact[] | null;
  readonly footsteps?: Footsteps;
  /** What it was generated from, so that it can be made again with other settings. */
  readonly gait?: GaitRecipe;
  /** Null for the default. */
  readonly rootMotion: RootMotionSettings | null;
  /** Between controllers that drive one bone, the smaller number wins. */
  readonly priority: number;
  /** The bones that it drives under a controller, or null for all. */
  readonly parts: readonly number[] | null;
  readonly legacy: LegacyHeader;
  /** The animation of the rig's model that it came from, whose morphs and other unedited channels are exported with it. */
  readonly modelAnimation?: number;
  /** The imported animation that it came from. */
  readonly original?: OriginalClip;
  /** Whether its path came from a file's own keys, so that an export keys it again unless told to play in place. */
  readonly keepsTravel?: boolean;
}

export function loops(sequence: Pick<Sequence, 'type'>): boolean {
  return sequence.type !== 'once';
}

/** The `period` that curves take: the frame count of a loop, else 0. */
export function periodOf(sequence: Sequence): number {
  return loops(sequence) ? sequence.frameCount : 0;
}

export function keyCountOf(sequence: Sequence): number {
  return sequence.tracks.reduce((sum, track) => sum + track.keyCount, 0);
}

/** The index of the first custom track in any sequence of a rig. */
export function firstCustomChannel(rig: Rig): number {
  return rig.channels.length + PATH_CHANNELS.length;
}

/** `channel` is an index into the tracks. Undefined unless it is a custom one. */
export function customChannelAt(sequence: Sequence, channel: number): CustomChannel | undefined {
  return sequence.customChannels[channel - firstCustomChannel(sequence.rig)];
}

/** False for raw channels, which move nothing. */
export function hasFigure({ rig }: Sequence): boolean {
  return rig.body >= 0;
}

/** Whether the keys alone give the motion. */
export function isPlain({ layers, holds }: Sequence): boolean {
  return layers.length === 0 && holds.length === 0;
}
