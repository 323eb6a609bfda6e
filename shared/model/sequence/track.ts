import { lastAtMost } from '../../base/math/scalar.ts';

/** How a key leads to the next one. */
export const Curve = { step: 0, linear: 1, smooth: 2, bezier: 3 } as const;
export type Curve = (typeof Curve)[keyof typeof Curve];

/** Counts of handle time in a whole segment. */
export const HANDLE_SPAN = 1200;

/**
 * The control points of the Bézier segment that a key starts. Times run 0..HANDLE_SPAN along the segment, so handles
 * survive retiming. `outValue` is relative to this key's value, and `inValue` to the next key's.
 */
export type Handles = readonly [outTime: number, outValue: number, inTime: number, inValue: number];
export const HANDLE_FIELDS = 4;
export const FLAT_HANDLES: Handles = [HANDLE_SPAN / 3, 0, (2 * HANDLE_SPAN) / 3, 0];

/** One key, for code that handles a few. Stored keys are columns, never objects. */
export interface Key {
  readonly frame: number;
  readonly value: number;
  readonly curve: Curve;
  /** Present just when the curve is a Bézier. */
  readonly handles?: Handles;
}

/** Keys in strictly ascending frame order. */
export interface KeyColumns {
  readonly frames: Int32Array;
  readonly values: Int32Array;
  readonly curves: Uint8Array;
  /** HANDLE_FIELDS a key, zero where it is no Bézier. Null when no key is one. */
  readonly handles: Int32Array | null;
}

/**
 * The keys of one channel. Chunk i holds those on frames 256 i to 256 i + 255, and the last chunk is not empty. So equal
 * tracks are laid out alike, and versions share the chunks that an edit did not touch. Never write to its columns.
 */
export interface Track {
  readonly chunks: readonly KeyColumns[];
  readonly keyCount: number;
}

const CHUNK_FRAMES = 256;

export function allocateColumns(count: number, withHandles = false): KeyColumns {
  return {
    frames: new Int32Array(count),
    values: new Int32Array(count),
    curves: new Uint8Array(count),
    handles: withHandles ? new Int32Array(count * HANDLE_FIELDS) : null,
  };
}

const EMPTY_CHUNK = allocateColumns(0);
export const EMPTY_TRACK: Track = { chunks: [], keyCount: 0 };

/** A copy of `source[start..end)`, or `previous` itself if it holds the same. */
function sharedSlice<Column extends Int32Array | Uint8Array>(
  source: Column,
  start: number,
  end: number,
  previous: Column | null | undefined,
): Column {
  if (previous?.length === end - start) {
    let index = start;
    while (index < end && source[index] === previous[index - start]) index++;
    if (index === end) return previous;
  }
  return source.slice(start, end) as Column;
}

/** The columns that every dense track would otherwise repeat, which are more than half of its memory. */
const commonColumns = new Map<number, Int32Array | Uint8Array>();
const MAX_COMMON_COLUMNS = 10_000;

/** The one column with these contents: `id` tells them apart. */
function common<Column extends Int32Array | Uint8Array>(id: number, column: Column): Column {
  if (commonColumns.size > MAX_COMMON_COLUMNS) commonColumns.clear();
  if (!commonColumns.has(id)) commonColumns.set(id, column.slice());
  return commonColumns.get(id) as Column;
}

function sharedFrames(source: Int32Array, start: number, end: number, previous: Int32Array | undefined): Int32Array {
  const count = end - start;
  const isRun = source[end - 1] - source[start] === count - 1;
  if (!isRun) return sharedSlice(source, start, end, previous);
  if (previous?.length === count && previous[0] === source[start] && previous[count - 1] === source[end - 1])
    return previous;
  return common(source[start] * CHUNK_FRAMES + count, source.subarray(start, end));
}

function sharedCurves(source: Uint8Array, start: number, end: number, previous: Uint8Array | undefined): Uint8Array {
  let index = start;
  while (index < end && source[index] === source[start]) index++;
  if (index < end || previous?.length === end - start) return sharedSlice(source, start, end, previous);
  return common(-(source[start] * CHUNK_FRAMES + end - start), source.subarray(start, end));
}

function sharedChunk(source: KeyColumns, start: number, end: number, previous: KeyColumns | undefined): KeyColumns {
  if (start === end) return previous?.frames.length === 0 ? previous : EMPTY_CHUNK;
  const frames = sharedFrames(source.frames, start, end, previous?.frames);
  const values = sharedSlice(source.values, start, end, previous?.values);
  const curves = sharedCurves(source.curves, start, end, previous?.curves);
  const handles =
    source.handles && curves.includes(Curve.bezier)
      ? sharedSlice(source.handles, start * HANDLE_FIELDS, end * HANDLE_FIELDS, previous?.handles)
      : null;
  const unchanged =
    previous?.frames === frames &&
    previous.values === values &&
    previous.curves === curves &&
    previous.handles === handles;
  return unchanged ? previous : { frames, values, curves, handles };
}

/** Pass the track that this one replaces as `previous`: what is equal is shared, and an equal track is `previous` itself. */
export function trackFromColumns(columns: KeyColumns, previous: Track = EMPTY_TRACK): Track {
  const keyCount = columns.frames.length;
  const chunks: KeyColumns[] = [];
  for (let start = 0; start < keyCount; ) {
    const end = lastAtMost(columns.frames, (chunks.length + 1) * CHUNK_FRAMES - 1) + 1;
    chunks.push(sharedChunk(columns, start, end, previous.chunks[chunks.length]));
    start = end;
  }
  const unchanged =
    chunks.length === previous.chunks.length && chunks.every((chunk, i) => chunk === previous.chunks[i]);
  return unchanged ? previous : { chunks, keyCount };
}

/** All of a track's keys, as fresh columns that the caller may write to. */
export function columnsOf(track: Track): KeyColumns {
  const columns = allocateColumns(
    track.keyCount,
    track.chunks.some((chunk) => chunk.handles),
  );
  let start = 0;
  for (const chunk of track.chunks) {
    copyKeys(chunk, 0, chunk.frames.length, columns, start);
    start += chunk.frames.length;
  }
  return columns;
}

/** Copies keys `start..end` to `target`, the first to index `at`. */
export function copyKeys(source: KeyColumns, start: number, end: number, target: KeyColumns, at: number): void {
  target.frames.set(source.frames.subarray(start, end), at);
  target.values.set(source.values.subarray(start, end), at);
  target.curves.set(source.curves.subarray(start, end), at);
  if (source.handles) {
    target.handles?.set(source.handles.subarray(start * HANDLE_FIELDS, end * HANDLE_FIELDS), at * HANDLE_FIELDS);
  }
}

function readKey({ frames, values, curves, handles }: KeyColumns, index: number): Key {
  const key = { frame: frames[index], value: values[index], curve: curves[index] as Curve };
  if (!handles || key.curve !== Curve.bezier) return key;
  const at = index * HANDLE_FIELDS;
  return { ...key, handles: [handles[at], handles[at + 1], handles[at + 2], handles[at + 3]] };
}

export function writeKey(columns: KeyColumns, index: number, key: Key): void {
  columns.frames[index] = key.frame;
  columns.values[index] = key.value;
  columns.curves[index] = key.curve;
  if (key.curve === Curve.bezier) columns.handles?.set(key.handles ?? FLAT_HANDLES, index * HANDLE_FIELDS);
}

/** The last key at or before a frame, which need not be whole. */
export function keyAtOrBefore(track: Track, frame: number): Key | undefined {
  for (let at = Math.min(Math.floor(frame / CHUNK_FRAMES), track.chunks.length - 1); at >= 0; at--) {
    const index = lastAtMost(track.chunks[at].frames, frame);
    if (index >= 0) return readKey(track.chunks[at], index);
  }
  return undefined;
}

/** The first key strictly after a frame, which need not be whole. */
export function keyAfter(track: Track, frame: number): Key | undefined {
  for (let at = Math.max(Math.floor(frame / CHUNK_FRAMES), 0); at < track.chunks.length; at++) {
    const index = lastAtMost(track.chunks[at].frames, frame) + 1;
    if (index < track.chunks[at].frames.length) return readKey(track.chunks[at], index);
  }
  return undefined;
}

export function keyAt(track: Track, frame: number): Key | undefined {
  const key = keyAtOrBefore(track, frame);
  return key?.frame === frame ? key : undefined;
}

export function keysOf(track: Track): Key[] {
  return track.chunks.flatMap((chunk) => Array.from(chunk.frames, (_, index) => readKey(chunk, index)));
}
