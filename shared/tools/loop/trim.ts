import { InputError } from '../../base/errors.ts';
import { range } from '../../base/math/scalar.ts';
import { confineHolds } from '../../edit/holdFrames.ts';
import { insertKeys, setValues, valuesAt } from '../../edit/pose.ts';
import { retime } from '../../edit/retime.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { loops } from '../../model/sequence/sequence.ts';
import { intervalDurations, timingOfIntervals } from '../../model/sequence/time.ts';

/** Whole frames, both included. */
export interface FrameSpan {
  readonly start: number;
  readonly end: number;
}

function movingChannels({ tracks }: Sequence): number[] {
  return range(tracks.length).filter((channel) => tracks[channel].keyCount > 1);
}

/** One lap of a loop as a sequence that plays once, and so ends on a frame that repeats the first. */
function unrolled(loop: Sequence): Sequence {
  const moving = movingChannels(loop);
  const once = retime(insertKeys({ ...loop, link: null }, 0, moving), {
    type: 'once',
    frameCount: loop.frameCount + 1,
    destination: (frame) => frame,
  });
  return setValues(once, loop.frameCount, valuesAt(loop, 0, moving));
}

/**
 * Just these frames, as a sequence that plays once. What sits on the other frames goes. In a loop, the frame after the
 * last is the first again, and may end the span.
 */
export function trim(sequence: Sequence, { start, end }: FrameSpan): Sequence {
  if (loops(sequence) && end === sequence.frameCount) return trim(unrolled(sequence), { start, end });
  if (!(start >= 0 && start < end && end < sequence.frameCount)) {
    throw new InputError(
      `Choose a first frame and a later last one, within the ${sequence.frameCount} that there are.`,
    );
  }
  const unlinked: Sequence = { ...confineHolds(sequence, start, end), link: null };
  const moving = movingChannels(unlinked);
  // The model's morph channels are timed for the whole take.
  const { modelAnimation, ...keyed } = insertKeys(insertKeys(unlinked, start, moving), end, moving);
  const isOutside = (frame: number): boolean => frame < start || frame > end;
  const spans = sequence.contacts?.flatMap((contact) =>
    contact.start <= contact.end
      ? [contact]
      : [
          { ...contact, start: 0 },
          { ...contact, end: sequence.frameCount - 1 },
        ],
  );
  const inside = {
    ...keyed,
    ...(start === 0 && end === sequence.frameCount - 1 && modelAnimation !== undefined && { modelAnimation }),
    marks: sequence.marks.filter((mark) => 'transition' in mark || !isOutside(mark.frame)),
    contacts: spans?.filter((contact) => contact.end >= start && contact.start <= end) ?? null,
  };
  return retime(inside, {
    type: 'once',
    frameCount: end - start + 1,
    ...timingOfIntervals(intervalDurations(sequence).slice(start, end)),
    destination: (frame) => frame - start,
    removes: isOutside,
  });
}
