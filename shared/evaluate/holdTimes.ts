import { moveBetween, type Placement, placedPoint } from '../base/math/placement.ts';
import { fromAxisAngle, multiply } from '../base/math/quaternion.ts';
import { clamp, smoothStep } from '../base/math/scalar.ts';
import { add, UP } from '../base/math/vector.ts';
import { memoize } from '../base/memoize.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { type Anchor, HOLD_CHANNELS, type Hold } from '../model/sequence/hold.ts';
import { loops, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { frameToTime, playbackTime, timeToFrame } from '../model/sequence/time.ts';
import { firstHoldChannel } from '../model/sequence/trackLayout.ts';
import { placementAt } from './path.ts';

/** A hold with its frames as ms. A loop's go on into other laps. */
export interface TimedHold {
  readonly index: number;
  readonly hold: Hold;
  /** The start of its ease in, and the end of its ease out. */
  readonly from: number;
  readonly to: number;
  readonly start: number;
  readonly end: number;
  readonly anchorTime: number;
}

/** A hold that acts at some instant. `time` is that instant in the hold's own lap. */
export interface ActiveHold {
  readonly timed: TimedHold;
  readonly time: number;
}

/** In ms: a frame's own time can come back a rounding error off. */
const EPSILON = 1e-6;

/** The ms of any frame, counting a loop's laps. Past the ends of anything else, frames go on at their mean length. */
export function timeOfFrame(sequence: Sequence, frame: number): number {
  const { frameCount, duration } = sequence;
  if (loops(sequence)) {
    const lap = Math.floor(frame / frameCount);
    return lap * duration + frameToTime(sequence, frame - lap * frameCount);
  }
  const within = clamp(frame, 0, frameCount - 1);
  return frameToTime(sequence, within) + ((frame - within) * duration) / (frameCount - 1 || 1);
}

/** The frame that shows at a time of any lap. */
export function frameOfTime(sequence: Sequence, time: number): number {
  return timeToFrame(sequence, playbackTime(sequence, time));
}

export const timedHolds = memoize((sequence: Sequence): readonly TimedHold[] =>
  sequence.holds.map((hold, index) => {
    const eases = loops(sequence) && hold.end - hold.start >= sequence.frameCount ? 0 : 1;
    const frames = [
      hold.start - eases * hold.easeIn,
      hold.start,
      hold.end,
      hold.end + eases * hold.easeOut,
      hold.anchorFrame,
    ];
    const [from, start, end, to, anchorTime] = frames.map((frame) => timeOfFrame(sequence, frame));
    return { index, hold, from, start, end, to, anchorTime };
  }),
);

/** The holds that act at a time in 0..duration, or within `margin` ms of it. One may be easing both out and in. */
export function holdsAt(sequence: Sequence, time: number, margin = 0): ActiveHold[] {
  const { duration } = sequence;
  const active: ActiveHold[] = [];
  for (const timed of timedHolds(sequence)) {
    const [from, to] = [timed.from - margin - EPSILON, timed.to + margin + EPSILON];
    if (!loops(sequence)) {
      if (time >= from && time <= to) active.push({ timed, time });
      continue;
    }
    for (let own = time + duration * Math.ceil((from - time) / duration); own <= to; own += duration) {
      active.push({ timed, time: own });
    }
  }
  return active;
}

/** One hold at a frame, whether or not it acts then. In a loop, it is the lap of the hold that is nearest. */
export function holdAtFrame(sequence: Sequence, index: number, frame: number): ActiveHold {
  const [timed, time] = [timedHolds(sequence)[index], timeOfFrame(sequence, frame)];
  const isWithin = time >= timed.start && time <= timed.end;
  const laps =
    loops(sequence) && !isWithin ? Math.round(((timed.start + timed.end) / 2 - time) / sequence.duration) : 0;
  return { timed, time: time + laps * sequence.duration };
}

export function isHeld({ timed, time }: ActiveHold): boolean {
  return time >= timed.start - EPSILON && time <= timed.end + EPSILON;
}

/** Of a hold that is easing: the ms from its nearer edge, and the length of that ease. */
export function easing({ timed, time }: ActiveHold): [elapsed: number, length: number] {
  return time < timed.start ? [timed.start - time, timed.start - timed.from] : [time - timed.end, timed.to - timed.end];
}

/** 1 while it holds, falling to 0 over its eases. */
export function holdWeight(active: ActiveHold): number {
  if (isHeld(active)) return 1;
  const [elapsed, length] = easing(active);
  return 1 - smoothStep(elapsed / length);
}

/** One of `HOLD_CHANNELS`, in metres or radians. */
export function holdValue(sequence: Sequence, { timed, time }: ActiveHold, part: number): number {
  const track = sequence.tracks[firstHoldChannel(sequence, timed.index) + part];
  if (track.keyCount === 0) return 0;
  return valueAt(track, frameOfTime(sequence, time), periodOf(sequence)) * HOLD_CHANNELS[part].step;
}

/** The anchor with its keyed move. */
export function keyedAnchor(sequence: Sequence, active: ActiveHold): Anchor {
  const { position, rotation } = active.timed.hold.anchor;
  const part = (axis: number): number => holdValue(sequence, active, axis);
  return { position: add(position, [part(0), part(1), part(2)]), rotation };
}

export function placedAnchor(placement: Placement, { position, rotation }: Anchor): Anchor {
  return {
    position: placedPoint(placement, position),
    rotation: multiply(fromAxisAngle(UP, placement.heading), rotation),
  };
}

/** Where a hold to the ground or a point has its target now, in the pose's own space. */
export function worldTarget(sequence: Sequence, active: ActiveHold): Anchor {
  const move = moveBetween(placementAt(sequence, active.time), placementAt(sequence, active.timed.anchorTime));
  return placedAnchor(move, keyedAnchor(sequence, active));
}
