import { storedValue } from '../base/limits.ts';
import { clamp, wrap } from '../base/math/scalar.ts';
import { handlesOf, segmentAt } from '../model/sequence/curve.ts';
import { customChannelAt, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import {
  Curve,
  FLAT_HANDLES,
  HANDLE_FIELDS,
  HANDLE_SPAN,
  type Handles,
  type Key,
  keyAt,
  type Track,
} from '../model/sequence/track.ts';
import { withKey } from '../model/sequence/trackEdits.ts';
import type { KeySelection } from './keySelection.ts';
import { changeKeys } from './keys.ts';
import { mapTracks } from './tracks.ts';

/** The handles that keep the shape of the segment that starts at a key's frame, to within a count. */
export function presentHandles(track: Track, frame: number, period: number): Handles {
  const { from, to } = segmentAt(track, frame, period);
  if (!from || !to) return from?.handles ?? FLAT_HANDLES;
  const [outTime, outValue, inTime, inValue] = handlesOf(track, from, to, period);
  return [outTime, storedValue(outValue), inTime, storedValue(inValue)];
}

/** Sets how the selected keys lead to the next. A new Bézier keeps the shape it had. Discrete tracks stay stepped. */
export function setCurve(sequence: Sequence, selection: KeySelection, curve: Curve): Sequence {
  return changeKeys(sequence, selection, (keys, channel) => {
    if (customChannelAt(sequence, channel)?.kind === 'discrete') return keys;
    const handles = curve === Curve.bezier ? new Int32Array(keys.frames.length * HANDLE_FIELDS) : null;
    for (let index = 0; handles && index < keys.frames.length; index++) {
      handles.set(
        presentHandles(sequence.tracks[channel], keys.frames[index], periodOf(sequence)),
        index * HANDLE_FIELDS,
      );
    }
    return { ...keys, curves: keys.curves.fill(curve), handles };
  }).sequence;
}

/** The handle by which a curve arrives at a key, or the one by which it leaves. */
export type HandleSide = 'in' | 'out';

/** Where a handle's tip is, from its key: `frames` is negative on the way in, and `rise` is in counts. */
export interface HandleOffset {
  readonly frames: number;
  readonly rise: number;
}

export interface HandleAddress {
  readonly channel: number;
  /** The key's frame. */
  readonly frame: number;
  readonly side: HandleSide;
}

/** The segment on one side of a key, if it is of a kind that has handles. */
function segmentBeside(track: Track, { frame, side }: HandleAddress, period: number): [Key, Key] | null {
  const { from, to } = segmentAt(track, side === 'out' ? frame : frame - 0.5, period);
  return keyAt(track, frame) && from && to && from.curve >= Curve.smooth ? [from, to] : null;
}

/** Null where the segment on that side is a step or a line, or there is none. */
export function handleOffset(sequence: Sequence, address: HandleAddress): HandleOffset | null {
  const [track, period] = [sequence.tracks[address.channel], periodOf(sequence)];
  const segment = segmentBeside(track, address, period);
  if (!segment) return null;
  const [outTime, outValue, inTime, inValue] = handlesOf(track, ...segment, period);
  const framesPerCount = (segment[1].frame - segment[0].frame) / HANDLE_SPAN;
  return address.side === 'out'
    ? { frames: outTime * framesPerCount, rise: outValue }
    : { frames: (inTime - HANDLE_SPAN) * framesPerCount, rise: inValue };
}

function withHandle(sequence: Sequence, address: HandleAddress, { frames, rise }: HandleOffset): Sequence {
  const [track, period] = [sequence.tracks[address.channel], periodOf(sequence)];
  const segment = segmentBeside(track, address, period);
  if (!segment) return sequence;
  const [from, to] = segment;
  const [outTime, outValue, inTime, inValue] = presentHandles(track, from.frame, period);
  const reach = Math.round((frames * HANDLE_SPAN) / (to.frame - from.frame));
  // Handles do not pass each other in time, so that a key put between them can split them without loss.
  const handles: Handles =
    address.side === 'out'
      ? [clamp(reach, 1, inTime), storedValue(rise), inTime, inValue]
      : [outTime, outValue, clamp(HANDLE_SPAN + reach, outTime, HANDLE_SPAN - 1), storedValue(rise)];
  const key = { ...from, frame: period ? wrap(from.frame, period) : from.frame, curve: Curve.bezier, handles };
  return mapTracks(sequence, (each, channel) => (channel === address.channel ? withKey(each, key) : each));
}

/**
 * Moves a handle, making its segment a Bézier. Unless `broken`, the key's other handle turns to stay in line with it,
 * across a loop's seam too.
 */
export function setHandle(sequence: Sequence, address: HandleAddress, offset: HandleOffset, broken = false): Sequence {
  const moved = withHandle(sequence, address, offset);
  const opposite: HandleAddress = { ...address, side: address.side === 'in' ? 'out' : 'in' };
  const [placed, other] = [handleOffset(moved, address), handleOffset(moved, opposite)];
  if (broken || !placed?.frames || !other) return moved;
  return withHandle(moved, opposite, { frames: other.frames, rise: (placed.rise / placed.frames) * other.frames });
}
