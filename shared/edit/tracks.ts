import type { Sequence } from '../model/sequence/sequence.ts';
import type { Track } from '../model/sequence/track.ts';

/** Replaces each track by what `edit` returns. If none changes, the sequence itself comes back. */
export function mapTracks(sequence: Sequence, edit: (track: Track, channel: number) => Track): Sequence {
  const tracks = sequence.tracks.map(edit);
  return tracks.every((track, channel) => track === sequence.tracks[channel]) ? sequence : { ...sequence, tracks };
}
