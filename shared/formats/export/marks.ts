import type { Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import { withFootstepEvents } from '../../tools/footsteps/footsteps.ts';

export interface Moment {
  readonly frame: number;
  /** In seconds. */
  readonly time: number;
}

type Named = Moment & { readonly name: string };

/** `start` is the time of frame 0, in seconds. */
export function momentOf(sequence: Sequence, frame: number, start: number): Moment {
  return { frame, time: start + frameToTime(sequence, frame) / 1000 };
}

export function namedMarks(
  sequence: Sequence,
  start = 0,
): { events: (Named & { readonly payload: number })[]; markers: Named[] } {
  return {
    events: withFootstepEvents(sequence)
      .marks.filter((mark) => mark.kind === 'event')
      .map(({ name, frame, payload }) => ({ name, ...momentOf(sequence, frame, start), payload })),
    markers: sequence.marks
      .filter((mark) => mark.kind === 'marker')
      .map(({ name, frame }) => ({ name, ...momentOf(sequence, frame, start) })),
  };
}
