import { clamp, lerp, roundHalfAway } from '../../base/math/scalar.ts';
import {
  Curve,
  FLAT_HANDLES,
  HANDLE_SPAN,
  type Handles,
  type Key,
  keyAfter,
  keyAtOrBefore,
  type Track,
} from './track.ts';

// `period` is a loop's frame count, across which curves wrap, or 0 where the first and last keys hold.

function shifted(key: Key | undefined, frames: number): Key | undefined {
  return key && { ...key, frame: key.frame + frames };
}

/** The key at or before any frame. One from another lap has that lap's frame number. */
function previousKey(track: Track, frame: number, period: number): Key | undefined {
  if (period === 0) return keyAtOrBefore(track, frame);
  const lap = Math.floor(frame / period) * period;
  const key = keyAtOrBefore(track, frame - lap);
  if (!key) return shifted(keyAtOrBefore(track, period), lap - period);
  return lap === 0 ? key : shifted(key, lap);
}

function nextKey(track: Track, frame: number, period: number): Key | undefined {
  if (period === 0) return keyAfter(track, frame);
  const lap = Math.floor(frame / period) * period;
  const key = keyAfter(track, frame - lap);
  if (!key) return shifted(keyAfter(track, -1), lap + period);
  return lap === 0 ? key : shifted(key, lap);
}

/** The keys on either side of a frame: `from` at or before it and `to` after it. One is absent past a held end. */
export function segmentAt(track: Track, frame: number, period: number): { from?: Key; to?: Key } {
  return { from: previousKey(track, frame, period), to: nextKey(track, frame, period) };
}

type Knot = Pick<Key, 'frame' | 'value'>;

/** Counts a frame. Flat at ends and extremes, and limited elsewhere, so that a smooth curve never overshoots its keys. */
export function smoothSlope(before: Knot | undefined, key: Knot, after: Knot | undefined): number {
  if (!before || !after) return 0;
  const incoming = (key.value - before.value) / (key.frame - before.frame);
  const outgoing = (after.value - key.value) / (after.frame - key.frame);
  if (incoming * outgoing <= 0) return 0;
  const through = (after.value - before.value) / (after.frame - before.frame);
  return Math.sign(through) * Math.min(Math.abs(through), 3 * Math.abs(incoming), 3 * Math.abs(outgoing));
}

/** The Bézier handles that draw a segment's present shape, unrounded. A step has flat ones. */
export function handlesOf(track: Track, from: Key, to: Key, period: number): Handles {
  const [outTime, , inTime] = FLAT_HANDLES;
  switch (from.curve) {
    case Curve.step:
      return FLAT_HANDLES;
    case Curve.linear:
      return [outTime, (to.value - from.value) / 3, inTime, (from.value - to.value) / 3];
    case Curve.smooth: {
      const third = (to.frame - from.frame) / 3;
      const leaving = smoothSlope(previousKey(track, from.frame - 1, period), from, to);
      const arriving = smoothSlope(from, to, nextKey(track, to.frame, period));
      return [outTime, leaving * third, inTime, -arriving * third];
    }
    case Curve.bezier:
      return from.handles ?? FLAT_HANDLES;
  }
}

/** A cubic Bézier curve. */
export function cubic(start: number, first: number, second: number, end: number, along: number): number {
  const rest = 1 - along;
  return rest * rest * (rest * start + 3 * along * first) + along * along * (3 * rest * second + along * end);
}

/** The Bézier parameter at which a segment reaches a fraction of its time. */
function parameterAt(outTime: number, inTime: number, fraction: number): number {
  if (outTime === FLAT_HANDLES[0] && inTime === FLAT_HANDLES[2]) return fraction;
  let low = 0;
  let high = 1;
  for (let halving = 0; halving < 40; halving++) {
    const middle = (low + high) / 2;
    if (cubic(0, outTime, inTime, HANDLE_SPAN, middle) < fraction * HANDLE_SPAN) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** A track's value at a frame, which need not be whole. With no keys it is 0, the rest pose. */
export function valueAt(track: Track, frame: number, period: number): number {
  if (track.keyCount === 0) return 0;
  const from = previousKey(track, frame, period);
  if (from && (from.frame === frame || from.curve === Curve.step)) return from.value;
  const to = nextKey(track, frame, period);
  if (!from || !to) return (from ?? to)?.value ?? 0;
  const span = to.frame - from.frame;
  // Dividing last keeps exact halves exact, so that baking rounds them alike wherever they fall.
  if (from.curve === Curve.linear) return from.value + ((to.value - from.value) * (frame - from.frame)) / span;
  const [outTime, outValue, inTime, inValue] = handlesOf(track, from, to, period);
  const rise = to.value - from.value;
  return (
    from.value + cubic(0, outValue, rise + inValue, rise, parameterAt(outTime, inTime, (frame - from.frame) / span))
  );
}

/** Splits the Bézier segment around a frame without changing its shape: the handles before and after the new key. */
export function splitHandles(from: Key, to: Key, frame: number): [before: Handles, after: Handles] {
  const [outTime, outValue, inTime, inValue] = from.handles ?? FLAT_HANDLES;
  const along = parameterAt(outTime, inTime, (frame - from.frame) / (to.frame - from.frame));
  const split = (start: number, first: number, second: number, end: number): number[] => {
    const [a, b, c] = [lerp(start, first, along), lerp(first, second, along), lerp(second, end, along)];
    const [d, e] = [lerp(a, b, along), lerp(b, c, along)];
    return [a, d, lerp(d, e, along), e, c];
  };
  const times = split(0, outTime, inTime, HANDLE_SPAN);
  const values = split(from.value, from.value + outValue, to.value + inValue, to.value);
  const time = (index: number, start: number, end: number): number =>
    clamp(roundHalfAway((HANDLE_SPAN * (times[index] - start)) / (end - start)), 0, HANDLE_SPAN);
  const rise = (index: number, base: number): number => roundHalfAway(values[index] - base);
  return [
    [time(0, 0, times[2]), rise(0, from.value), time(1, 0, times[2]), rise(1, values[2])],
    [time(3, times[2], HANDLE_SPAN), rise(3, values[2]), time(4, times[2], HANDLE_SPAN), rise(4, to.value)],
  ];
}
