import { lastAtMost, range, roundHalfAway } from '../../base/math/scalar.ts';
import {
  allocateColumns,
  Curve,
  columnsOf,
  copyKeys,
  EMPTY_TRACK,
  HANDLE_FIELDS,
  type Key,
  type KeyColumns,
  type Track,
  trackFromColumns,
  writeKey,
} from './track.ts';

/** Keys in any order. Of several on one frame, the last given stays. */
export function trackFromKeys(keys: readonly Key[], previous: Track = EMPTY_TRACK): Track {
  const isInOrder = keys.every((key, at) => at === 0 || key.frame > keys[at - 1].frame);
  const distinct = isInOrder
    ? keys
    : [...new Map(keys.map((key) => [key.frame, key])).values()].sort((a, b) => a.frame - b.frame);
  const columns = allocateColumns(
    distinct.length,
    distinct.some((key) => key.curve === Curve.bezier),
  );
  for (let index = 0; index < distinct.length; index++) writeKey(columns, index, distinct[index]);
  return trackFromColumns(columns, previous);
}

/** A key on each of frames 0 to `frameCount` − 1. Values are rounded. `curve` may not be a Bézier. */
export function denseTrack(
  frameCount: number,
  valueAt: (frame: number) => number,
  curve: Curve = Curve.linear,
  previous: Track = EMPTY_TRACK,
): Track {
  const columns = allocateColumns(frameCount);
  columns.curves.fill(curve);
  for (let frame = 0; frame < frameCount; frame++) {
    columns.frames[frame] = frame;
    columns.values[frame] = roundHalfAway(valueAt(frame));
  }
  return trackFromColumns(columns, previous);
}

/** As `denseTrack`, but a channel that never changes gets one key, or none if it is at rest. */
export function bakedTrack(frameCount: number, valueAt: (frame: number) => number, curve?: Curve): Track {
  const first = roundHalfAway(valueAt(0));
  if (range(frameCount).some((frame) => roundHalfAway(valueAt(frame)) !== first))
    return denseTrack(frameCount, valueAt, curve);
  return denseTrack(first === 0 ? 0 : 1, valueAt, curve);
}

/** Adds a key, or replaces the one on its frame. */
export function withKey(track: Track, key: Key): Track {
  const old = columnsOf(track);
  const before = lastAtMost(old.frames, key.frame - 1) + 1;
  const after = lastAtMost(old.frames, key.frame) + 1;
  const columns = allocateColumns(
    before + 1 + track.keyCount - after,
    old.handles !== null || key.curve === Curve.bezier,
  );
  copyKeys(old, 0, before, columns, 0);
  writeKey(columns, before, key);
  copyKeys(old, after, track.keyCount, columns, before + 1);
  return trackFromColumns(columns, track);
}

/** The keys at the given indices, in that order. */
function gatherKeys(source: KeyColumns, indices: ArrayLike<number>): KeyColumns {
  const columns = allocateColumns(indices.length, source.handles !== null);
  for (let at = 0; at < indices.length; at++) {
    const index = indices[at];
    columns.frames[at] = source.frames[index];
    columns.values[at] = source.values[index];
    columns.curves[at] = source.curves[index];
    if (source.handles) {
      columns.handles?.set(
        source.handles.subarray(index * HANDLE_FIELDS, (index + 1) * HANDLE_FIELDS),
        at * HANDLE_FIELDS,
      );
    }
  }
  return columns;
}

/** Moves each key to `destination(frame)`, or drops it for −1. Of several that land on one frame, the latest stays. */
export function remapKeys(source: KeyColumns, destination: (frame: number) => number): KeyColumns {
  const frames = source.frames.map((frame) => destination(frame));
  const order: number[] = [];
  for (let index = 0; index < frames.length; index++) if (frames[index] >= 0) order.push(index);
  order.sort((a, b) => frames[a] - frames[b]);
  return gatherKeys(
    { ...source, frames },
    order.filter((index, at) => frames[order[at + 1]] !== frames[index]),
  );
}

/** Multiplies values and handles by a sign. */
export function signKeys(source: KeyColumns, sign: 1 | -1): KeyColumns {
  if (sign === 1) return source;
  return {
    ...source,
    values: source.values.map((value) => -value),
    handles: source.handles?.map((field, index) => (index % 2 === 1 ? -field : field)) ?? null,
  };
}
