import { moveBetween } from '../base/math/placement.ts';
import { clamp, lerp } from '../base/math/scalar.ts';
import { placedAnchor, timeOfFrame } from '../evaluate/holdTimes.ts';
import { placementAt } from '../evaluate/path.ts';
import { type Hold, isInWorld, MAX_EASE } from '../model/sequence/hold.ts';
import { loops, type Sequence } from '../model/sequence/sequence.ts';
import { intervalCount, type Timing } from '../model/sequence/time.ts';
import { type Keyed, keyedHolds, withHolds } from '../model/sequence/trackLayout.ts';

// How holds follow edits of timing.

/** Frames that have been through a ratio come back a rounding error off. */
function tidy(frame: number): number {
  return Math.round(frame * 1e6) / 1e6 + 0;
}

/** The same hold with its frames in order, within the sequence and, in a loop, starting in the first lap. */
export function fitted(timing: Pick<Timing, 'type' | 'frameCount'>, hold: Hold): Hold {
  const { frameCount } = timing;
  const lap = loops(timing) ? Math.floor(tidy(hold.start) / frameCount) * frameCount : 0;
  const start = clamp(tidy(hold.start - lap), 0, intervalCount(timing));
  const end = clamp(tidy(hold.end - lap), start, loops(timing) ? start + frameCount : frameCount - 1);
  const ease = (frames: number): number => clamp(tidy(frames), 0, MAX_EASE * frameCount);
  const anchorFrame = clamp(tidy(hold.anchorFrame - lap), start, end);
  return { ...hold, start, end, anchorFrame, easeIn: ease(hold.easeIn), easeOut: ease(hold.easeOut) };
}

/** A hold over other frames, whose target stays where it is in the world. */
export function withSpan(sequence: Sequence, hold: Hold, start: number, end: number): Hold {
  const anchorFrame = clamp(hold.anchorFrame, start, end);
  if (anchorFrame === hold.anchorFrame || !isInWorld(hold)) return { ...hold, start, end, anchorFrame };
  const [now, before] = [anchorFrame, hold.anchorFrame].map((frame) =>
    placementAt(sequence, timeOfFrame(sequence, frame)),
  );
  return { ...hold, start, end, anchorFrame, anchor: placedAnchor(moveBetween(now, before), hold.anchor) };
}

export function delayed(hold: Hold, frames: number): Hold {
  return { ...hold, start: hold.start + frames, end: hold.end + frames, anchorFrame: hold.anchorFrame + frames };
}

/** Keeps just the parts of holds that lie within some frames. One across a loop's seam may leave two. */
export function confineHolds(sequence: Sequence, first: number, last: number): Sequence {
  const laps = loops(sequence) ? [-sequence.frameCount, 0] : [0];
  const parts = keyedHolds(sequence).flatMap(({ item, tracks }) =>
    laps.flatMap((lap) => {
      const hold = delayed(item, lap);
      const [start, end] = [Math.max(hold.start, first), Math.min(hold.end, last)];
      const isLeft = start < end || (start === end && hold.start === hold.end);
      return isLeft ? [{ item: withSpan(sequence, hold, start, end), tracks }] : [];
    }),
  );
  return withHolds(sequence, parts);
}

/** In what becomes a loop, a hold that runs to the end and its like from the start are one, across the seam. */
function joinedAtSeam(once: Sequence, holds: readonly Keyed<Hold>[], frameCount: number): Keyed<Hold>[] {
  const closing = (opening: Hold): Keyed<Hold> | undefined =>
    holds.find(
      ({ item }) =>
        item !== opening &&
        opening.start === 0 &&
        item.end >= Math.min(frameCount, once.frameCount) - 1 &&
        item.limb === opening.limb &&
        item.joint === opening.joint &&
        item.target.kind === opening.target.kind,
    );
  return holds.flatMap((each) => {
    if (closing(each.item)) return [];
    const opening = holds.find(({ item }) => closing(item) === each)?.item;
    if (opening)
      return [
        {
          ...each,
          item: { ...each.item, end: opening.end + frameCount, easeOut: opening.easeOut, lift: opening.lift },
        },
      ];
    const isWhole = each.item.start === 0 && each.item.end >= Math.min(frameCount, once.frameCount) - 1;
    return [isWhole ? { ...each, item: { ...each.item, end: frameCount } } : each];
  });
}

/** Where any frame of `before` goes, in any lap. `destination` is asked only about whole frames of the first. */
export function framePlacer(
  before: Sequence,
  after: Sequence,
  destination: (frame: number) => number,
  reverses: boolean,
): (frame: number) => number {
  const { frameCount } = before;
  const sign = reverses ? -1 : 1;
  const whole = (frame: number): number => {
    if (!loops(before)) {
      const within = clamp(frame, 0, frameCount - 1);
      const pace = frameCount > 1 ? (destination(frameCount - 1) - destination(0)) / (frameCount - 1) : sign;
      return destination(within) + (frame - within) * pace;
    }
    const lap = Math.floor(frame / frameCount);
    return destination(frame - lap * frameCount) + sign * lap * (loops(after) ? after.frameCount : frameCount);
  };
  return (frame) => lerp(whole(Math.floor(frame)), whole(Math.floor(frame) + 1), frame - Math.floor(frame));
}

/** Moves the holds of `before` with its frames. `after` has the new timing, and the holds' tracks moved already. */
export function retimeHolds(
  before: Sequence,
  after: Sequence,
  place: (frame: number) => number,
  reverses: boolean,
): Sequence {
  if (before.holds.length === 0) return after;
  const moved = keyedHolds(after).map(({ item, tracks }) => {
    const edges = [item.start - item.easeIn, item.start, item.end, item.end + item.easeOut].map(place);
    const [from, start, end, to] = reverses ? edges.reverse() : edges;
    const frames = { start, end, anchorFrame: place(item.anchorFrame), easeIn: start - from, easeOut: to - end };
    return { item: { ...item, ...frames }, tracks };
  });
  const holds = loops(after) && !loops(before) ? joinedAtSeam(before, moved, after.frameCount) : moved;
  return withHolds(
    after,
    holds.map(({ item, tracks }) => ({ item: fitted(after, item), tracks })),
  );
}
