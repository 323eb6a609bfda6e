import type { Transform } from '../../base/math/matrix.ts';
import type { Block, Slot } from '../kernels/memory.ts';
import type { Section } from './container.ts';
import { MAX_BONE_VALUE } from './format.ts';
import type { Grid } from './grid.ts';

/** Floats in a bone's local transform: translation x, y, z; rotation x, y, z, w; scale x, y, z. */
export const TRANSFORM_SIZE = 10;
export const IDENTITY_TRANSFORM: readonly number[] = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

/**
 * Changes no index, but shows V8 that adding to one cannot overflow, which spares it the checks. V8 folds a module's own
 * constants and not imported ones, so the hottest loops restate this and the sizes, typed so that they cannot differ.
 */
export type IndexMask = 0xfffffff;

export type Property = keyof Transform;
/** In stored order. */
export const PROPERTIES: readonly Property[] = ['translation', 'rotation', 'scale'];
/** For each property: its place in a transform, its floats, and its bit in a track's mask. */
export const LAYOUT = {
  translation: { offset: 0, width: 3, bit: 1 },
  rotation: { offset: 3, width: 4, bit: 2 },
  scale: { offset: 7, width: 3, bit: 4 },
} as const;

/** One property of one bone. */
export interface Channel {
  readonly bone: number;
  readonly property: Property;
}

/** Where a channel's floats start in a pose. */
export function targetOf({ bone, property }: Channel): number {
  return bone * TRANSFORM_SIZE + LAYOUT[property].offset;
}

export function widthOf({ property }: Channel): 3 | 4 {
  return LAYOUT[property].width;
}

export function rowSizeOf(channels: readonly Channel[]): number {
  return channels.reduce((size, channel) => size + widthOf(channel), 0);
}

export function transformAt(values: ArrayLike<number>, bone: number): Transform {
  const at = bone * TRANSFORM_SIZE;
  return {
    translation: [values[at], values[at + 1], values[at + 2]],
    rotation: [values[at + 3], values[at + 4], values[at + 5], values[at + 6]],
    scale: [values[at + 7], values[at + 8], values[at + 9]],
  };
}

/** Plays a list of channels, in either stored form. */
export interface Sampler {
  /** Takes values for all that is played, and keeps them with the channels that never change written in. */
  layOver(still: Float32Array): void;
  /** All the values at the place that `grid` last located. */
  play(grid: Grid, state: Block | null): Slot;
  /** Where a cursor keeps what it decodes, or null if there is nothing to decode. */
  createState(isCompact: boolean): Block | null;
}

/** A list with its last item repeated up to a multiple of a length, so that spare lanes do its work again. */
export function padded<Item>(items: readonly Item[], multiple: number): Item[] {
  return Array.from(
    { length: Math.ceil(items.length / multiple) * multiple },
    (_, at) => items[Math.min(at, items.length - 1)],
  );
}

/** The dot product of two quaternions in one array. */
export function dotAt(values: ArrayLike<number>, a: number, b: number): number {
  return (
    values[a] * values[b] +
    values[a + 1] * values[b + 1] +
    values[a + 2] * values[b + 2] +
    values[a + 3] * values[b + 3]
  );
}

export const UNIT_TOLERANCE = 2 ** -20;

/** Refuses a stored translation, scale (`width` 3) or rotation (4). `floats` are those of `section`. */
export function checkStoredValue(section: Section, floats: Float32Array, index: number, width: number): void {
  for (let at = index; at < index + width; at++) {
    if (!(Math.abs(floats[at]) <= MAX_BONE_VALUE)) section.refuse(at * 4, 'a value is not finite, or is past 2^64.');
  }
  if (width === 4 && Math.abs(dotAt(floats, index, index) - 1) > UNIT_TOLERANCE) {
    section.refuse(index * 4, 'a rotation is not of unit length.');
  }
}
