import { storedValue } from '../base/limits.ts';
import { clamp, roundHalfAway } from '../base/math/scalar.ts';
import { loops, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { columnsOf, type KeyColumns, trackFromColumns } from '../model/sequence/track.ts';
import { remapKeys } from '../model/sequence/trackEdits.ts';
import { overlayKeys, partitionKeys, shiftKeys } from './keyColumns.ts';
import { type FrameRuns, type KeySelection, runsOfFrames, selectionExtent } from './keySelection.ts';
import { mapTracks } from './tracks.ts';

/** An edited sequence, and where the keys that the edit placed now are. */
export interface PlacedKeys {
  readonly sequence: Sequence;
  readonly selection: KeySelection;
}

/** Lifts the selected keys, and puts what `change` makes of them over whatever is on those frames. */
export function changeKeys(
  sequence: Sequence,
  selection: KeySelection,
  change: (keys: KeyColumns, channel: number) => KeyColumns,
  keepOriginals = false,
): PlacedKeys {
  const placed = new Map<number, FrameRuns>();
  const edited = mapTracks(sequence, (track, channel) => {
    const runs = selection.get(channel);
    if (!runs) return track;
    const all = columnsOf(track);
    const [selected, others] = partitionKeys(all, runs);
    if (selected.frames.length === 0) return track;
    const changed = change(selected, channel);
    placed.set(channel, runsOfFrames(changed.frames));
    return trackFromColumns(overlayKeys(keepOriginals ? all : others, changed), track);
  });
  return { sequence: edited, selection: placed };
}

export interface KeyMove {
  readonly frames: number;
  /** Counts to add to a channel's values. */
  readonly rise?: (channel: number) => number;
  /** Leaves the keys where they are, and moves copies. */
  readonly duplicate?: boolean;
}

/** Keys wrap in a loop. Otherwise they stop together at an end, keeping their spacing. */
export function moveKeys(sequence: Sequence, selection: KeySelection, move: KeyMove): PlacedKeys {
  const extent = selectionExtent(sequence, selection);
  if (!extent) return { sequence, selection };
  const frames = loops(sequence) ? move.frames : clamp(move.frames, -extent[0], sequence.frameCount - 1 - extent[1]);
  const moved = (keys: KeyColumns, channel: number): KeyColumns => {
    const shifted = shiftKeys(keys, frames, periodOf(sequence));
    const rise = roundHalfAway(move.rise?.(channel) ?? 0);
    if (rise === 0) return shifted;
    return { ...shifted, values: shifted.values.map((value) => storedValue(value + rise)) };
  };
  return changeKeys(sequence, selection, moved, move.duplicate);
}

/**
 * Multiplies each key's distance from the pivot frame by a factor of 0 or more, up to what fits in the sequence. Of keys
 * that land on one frame, the latest stays.
 */
export function scaleKeys(sequence: Sequence, selection: KeySelection, pivot: number, factor: number): PlacedKeys {
  const extent = selectionExtent(sequence, selection);
  if (!extent) return { sequence, selection };
  const room = (frame: number): number =>
    frame === pivot ? Infinity : ((frame < pivot ? 0 : sequence.frameCount - 1) - pivot) / (frame - pivot);
  const fitting = clamp(factor, 0, Math.min(...extent.map(room)));
  return changeKeys(sequence, selection, (keys) =>
    remapKeys(keys, (frame) => pivot + roundHalfAway((frame - pivot) * fitting)),
  );
}

/** A channel that loses all its keys goes back to rest. */
export function deleteKeys(sequence: Sequence, selection: KeySelection): Sequence {
  return mapTracks(sequence, (track, channel) => {
    const runs = selection.get(channel);
    return runs ? trackFromColumns(partitionKeys(columnsOf(track), runs)[1], track) : track;
  });
}
