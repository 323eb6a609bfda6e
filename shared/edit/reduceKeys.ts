import { customChannelAt, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { trackUnit } from './customChannels.ts';
import { linkedPairs, restoreLinks } from './link.ts';
import { reduceTrack } from './reduceTrack.ts';
import { mapTracks } from './tracks.ts';

export interface ReduceOptions {
  /** How far an angle may stray. Scales may stray as many per cent, and float tracks as many hundredths. */
  readonly degrees: number;
  /** How far a position may stray. */
  readonly millimetres: number;
  /** Whether a Bézier may stand for the keys that go, as well as a straight line. */
  readonly fitCurves: boolean;
}

function toleranceInCounts(sequence: Sequence, channel: number, { degrees, millimetres }: ReduceOptions): number {
  const { counts, symbol } = trackUnit(sequence, channel);
  if (customChannelAt(sequence, channel)?.kind === 'float') return (degrees * counts) / 100;
  if (symbol === '') return 0;
  return (symbol === 'mm' ? millimetres : degrees) * counts;
}

/** Removes the keys that the motion can do without. Those that stay keep their frames and values. */
export function reduceKeys(sequence: Sequence, options: ReduceOptions): Sequence {
  const derived = new Set(linkedPairs(sequence).map(({ left }) => left));
  const reduced = mapTracks(sequence, (track, channel) =>
    derived.has(channel)
      ? track
      : reduceTrack(track, periodOf(sequence), toleranceInCounts(sequence, channel, options), options.fitCurves),
  );
  return restoreLinks(sequence, reduced);
}
