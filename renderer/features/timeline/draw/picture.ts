import type { Track } from '@manikin/shared/model/sequence/track';
import { usePlayback } from '../../../editor/playback.ts';
import type { Sheet } from '../model/sheet.ts';
import { showsCurves, useTimeline } from '../model/state.ts';
import { view } from '../model/view.ts';

/** All that the canvas shows. Most changes in the editor, posing a keyed frame among them, leave it as it is. */
export interface Picture {
  /** Compared by identity. */
  readonly parts: readonly unknown[];
  readonly tracks: readonly Track[];
}

export function pictureOf({ sequence, rows, selection }: Sheet): Picture {
  const { type, frameCount, duration, frameDurations, tracks } = sequence;
  const items = rows.map((row) =>
    row.kind === 'items' ? row.items(sequence).map(({ start, end, label }) => `${start} ${end} ${label}`) : '',
  );
  const state = [view.getState(), useTimeline.getState(), usePlayback.getState().range, devicePixelRatio];
  return {
    parts: [
      ...state,
      type,
      frameCount,
      duration,
      frameDurations,
      rows,
      String(items),
      showsCurves() ? sequence : selection,
    ],
    tracks,
  };
}

/** The dope sheet shows where keys are and their curves, but not their values. */
function hasSameKeys(a: Track, b: Track | undefined): boolean {
  if (a === b) return true;
  return (
    a.chunks.length === b?.chunks.length &&
    a.chunks.every(
      ({ frames, curves }, index) => frames === b.chunks[index].frames && curves === b.chunks[index].curves,
    )
  );
}

export function isSamePicture(a: Picture, b: Picture | undefined): boolean {
  return (
    a.parts.every((part, index) => part === b?.parts[index]) &&
    a.tracks.every((track, index) => hasSameKeys(track, b?.tracks[index]))
  );
}
