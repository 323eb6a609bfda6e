import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arbitraryTrack } from '../../../testing/arbitrarySequences.ts';
import { oneTrack } from '../../../testing/keyedSequences.ts';
import { range } from '../../base/math/scalar.ts';
import { insertKeys } from '../../edit/pose.ts';
import { segmentAt, valueAt } from './curve.ts';
import { Curve } from './track.ts';

const trackOf = (values: Record<number, number>, curve: Curve) => oneTrack(values, {}, curve).tracks[0];

test('no keys give rest, and one key holds', () => {
  expect(valueAt(trackOf({}, Curve.smooth), 3, 0)).toBe(0);
  expect([0, 8].map((period) => valueAt(trackOf({ 2: 7 }, Curve.smooth), 5.5, period))).toEqual([7, 7]);
});

test.each([
  ['step', [0, 0, 0, 0, 640, 640]],
  ['linear', [0, 0, 160, 320, 640, 640]],
  ['smooth', [0, 0, 100, 320, 640, 640]],
  ['bezier', [0, 0, 100, 320, 640, 640]],
] as const)('two %s keys', (name, expected) => {
  const track = trackOf({ 1: 0, 5: 640 }, Curve[name]);
  expect([0, 1, 2, 3, 5, 7].map((frame) => valueAt(track, frame, 0))).toEqual(expected);
});

test('a loop leads from its last key to its first, with no kink at the seam', () => {
  expect(valueAt(trackOf({ 1: 0, 5: 640 }, Curve.linear), 0, 8)).toBe(160);
  const track = trackOf({ 0: 0, 2: 900, 5: -600 }, Curve.smooth);
  const [before, after] = [-valueAt(track, 8 - 1e-6, 8) / 1e-6, valueAt(track, 1e-6, 8) / 1e-6];
  expect([before, after]).toEqual([expect.closeTo(300, 2), expect.closeTo(300, 2)]);
});

test('a smooth curve never overshoots its keys', () => {
  fc.assert(
    fc.property(arbitraryTrack(12, [Curve.smooth]), fc.nat(119), (track, tenths) => {
      const { from, to } = segmentAt(track, tenths / 10, 12);
      const ends = [from?.value ?? 0, to?.value ?? 0];
      expect(valueAt(track, tenths / 10, 12)).toBeGreaterThanOrEqual(Math.min(...ends) - 1e-6);
      expect(valueAt(track, tenths / 10, 12)).toBeLessThanOrEqual(Math.max(...ends) + 1e-6);
    }),
  );
});

test('a key inserted in a Bézier leaves its shape', () => {
  const before = oneTrack({ 2: 0, 5: 9000 }, { type: 'cycle' }, Curve.bezier);
  const after = insertKeys(before, 0, [0]);
  for (const frame of range(32).map((step) => step / 4)) {
    expect(Math.abs(valueAt(after.tracks[0], frame, 8) - valueAt(before.tracks[0], frame, 8))).toBeLessThan(1);
  }
});
