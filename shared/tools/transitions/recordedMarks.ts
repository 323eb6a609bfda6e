import { wrap } from '../../base/math/scalar.ts';
import { loops, type Mark, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import type { DriverSample } from '../../runtime/controller/span.ts';
import type { Recording } from './snapshot.ts';

/** In recorded frames. The editor drives at up to 10 times the speed, so a sequence that moved further was jumped in. */
const MAX_STEP = 11;

/** In ms, and whole µs, so that a mark on a snapshot falls on one side of it however the seconds were added up. */
function tidied(time: number): number {
  return Math.round(1000 * time) / 1000;
}

function signedStep(sequence: Sequence, from: number, to: number): number {
  const half = sequence.duration / 2;
  return tidied(loops(sequence) ? wrap(to - from + half, sequence.duration) - half : to - from);
}

/** Where a sequence has played from to reach `to`. One that has only just begun is taken to have played one interval. */
function startOfStep(sequence: Sequence, before: DriverSample | undefined, to: number, interval: number): number {
  const from = before && tidied(1000 * before.time);
  const playedOn = from !== undefined && Math.abs(signedStep(sequence, from, to)) <= MAX_STEP * interval;
  return playedOn ? from : Math.max(tidied(to - interval), 0);
}

/** Each event and marker from `from` up to but not at `to`, with its share of the way. An end that playback stops at counts. */
function marksPassed(sequence: Sequence, from: number, to: number): { mark: Mark; along: number }[] {
  const step = signedStep(sequence, from, to);
  const stops = !loops(sequence) && (to === 0 || to === tidied(sequence.duration));
  return sequence.marks.flatMap((mark) => {
    const along = signedStep(sequence, from, tidied(frameToTime(sequence, mark.frame))) / step;
    return 'name' in mark && along >= 0 && (along < 1 || (stops && along === 1)) ? { mark, along } : [];
  });
}

/** The events and markers that a drive played, on its recorded frames. In a blend, they are the heavier sequence's. */
export function recordedMarks({ rate, snapshots }: Recording): Mark[] {
  const marks = snapshots.slice(1).flatMap(({ sequences, layers }, frame) =>
    layers.flatMap((samples, layer) => {
      const lead = samples.reduce((a, b) => (b.weight > a.weight ? b : a));
      const sequence = sequences[lead.sequence];
      const earlier = snapshots[frame];
      const before = earlier.layers[layer]?.find((each) => earlier.sequences[each.sequence].id === sequence.id);
      const to = tidied(1000 * lead.time);
      return marksPassed(sequence, startOfStep(sequence, before, to, 1000 / rate), to).map(({ mark, along }) => ({
        ...mark,
        frame: frame + Math.round(along),
      }));
    }),
  );
  return marks.sort((a, b) => a.frame - b.frame);
}
