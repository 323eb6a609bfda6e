import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { clamp, wrap } from '../base/math/scalar.ts';
import { formatCount, plural } from '../base/text.ts';
import { loops, type Sequence, type SplitLink } from '../model/sequence/sequence.ts';
import { intervalCount, type Timing } from '../model/sequence/time.ts';
import { columnsOf, trackFromColumns } from '../model/sequence/track.ts';
import { remapKeys } from '../model/sequence/trackEdits.ts';
import { confineHolds, framePlacer, retimeHolds } from './holdFrames.ts';
import { isLinked } from './link.ts';
import { retimeProps } from './propFrames.ts';

export interface Retiming extends Partial<Timing> {
  /** Where an old frame goes. The result is rounded, then wrapped in a loop or clamped otherwise. */
  readonly destination: (frame: number) => number;
  /** Frames that cease to exist. Their keys go; their marks and contacts move to `destination`. */
  readonly removes?: (frame: number) => boolean;
  /** Set when frames come out in the opposite order, so that contacts swap their ends. */
  readonly reverses?: boolean;
}

/** @throws InputError if a sequence could not have this timing. */
export function checkTiming(timing: Timing): void {
  const { frameCount, duration } = timing;
  if (!Number.isInteger(frameCount) || frameCount < 1) throw new InputError('A sequence needs at least one frame.');
  if (frameCount > LIMITS.frames) {
    throw new InputError(`${plural(frameCount, 'frame')} is past the limit of ${formatCount(LIMITS.frames)}.`);
  }
  const least = intervalCount(timing);
  if (!(duration >= least)) {
    throw new InputError(
      `${plural(frameCount, 'frame')} need at least ${formatCount(least)} ms: 1 ms for each interval.`,
    );
  }
  if (duration > LIMITS.value)
    throw new InputError(`The duration is past the limit of ${formatCount(LIMITS.value)} ms.`);
}

function retimedLink(sequence: Sequence, { type, frameCount }: Timing): SplitLink | null {
  if (type !== 'split') return null;
  if (frameCount % 2 === 1) {
    if (!isLinked(sequence)) return null;
    throw new InputError(`A linked cycle needs an even number of frames. Use ${frameCount + 1}, or unlink its limbs.`);
  }
  if (!sequence.link) return { arm: false, leg: false, offset: frameCount / 2 };
  return {
    ...sequence.link,
    offset: Math.round((sequence.link.offset * frameCount) / sequence.frameCount) % frameCount,
  };
}

/** Moves everything that sits on a frame: keys, events, markers, exits, entries, contacts, holds and passes. */
export function retime(whole: Sequence, { destination, removes, reverses = false, ...changes }: Retiming): Sequence {
  const opensLoop = loops(whole) && changes.type === 'once';
  const sequence = opensLoop ? confineHolds(whole, 0, (changes.frameCount ?? whole.frameCount) - 1) : whole;
  const retimed = { ...sequence, ...changes };
  checkTiming(retimed);
  const { frameCount } = retimed;
  const place = (frame: number): number => {
    const whole = Math.round(destination(frame));
    return loops(retimed) ? wrap(whole, frameCount) : clamp(whole, 0, frameCount - 1);
  };
  const tracks = sequence.tracks.map((track) => {
    const columns = columnsOf(track);
    const kept = remapKeys(columns, (frame) => (removes?.(frame) ? -1 : place(frame)));
    // Losing every key would throw the channel back to rest on all frames.
    return trackFromColumns(kept.frames.length > 0 ? kept : remapKeys(columns, place), track);
  });
  const marks = sequence.marks.map((mark) => ({ ...mark, frame: place(mark.frame) })).sort((a, b) => a.frame - b.frame);
  const contacts = sequence.contacts?.flatMap(({ limb, ...span }) => {
    const [start, end] = reverses ? [place(span.end), place(span.start)] : [place(span.start), place(span.end)];
    if (start <= end || loops(retimed)) return [{ limb, start, end }];
    return [
      { limb, start: 0, end },
      { limb, start, end: frameCount - 1 },
    ];
  });
  const moved = { ...retimed, tracks, marks, contacts: contacts ?? null, link: retimedLink(sequence, retimed) };
  const exactly = framePlacer(sequence, moved, destination, reverses);
  return retimeProps(whole, retimeHolds(sequence, moved, exactly, reverses), exactly);
}
