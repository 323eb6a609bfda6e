import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arbitraryTrack } from '../../../testing/arbitrarySequences.ts';
import { Curve, columnsOf, EMPTY_TRACK, keyAfter, keyAtOrBefore, keysOf, trackFromColumns } from './track.ts';
import { denseTrack, trackFromKeys, withKey } from './trackEdits.ts';

test('no keys give the empty track, and of two on a frame the last stays', () => {
  expect(trackFromKeys([])).toBe(EMPTY_TRACK);
  const keys = [1, 2].map((value) => ({ frame: 3, value, curve: Curve.linear }));
  expect(keysOf(trackFromKeys(keys))).toEqual([keys[1]]);
});

test('keys are found across chunks, empty ones too', () => {
  fc.assert(
    fc.property(arbitraryTrack(2000), fc.integer({ min: -2, max: 4100 }), (track, halves) => {
      const [keys, at] = [keysOf(track), halves / 2];
      expect(keyAtOrBefore(track, at)).toEqual(keys.findLast(({ frame }) => frame <= at));
      expect(keyAfter(track, at)).toEqual(keys.find(({ frame }) => frame > at));
      expect(trackFromColumns(columnsOf(track), track)).toBe(track);
    }),
  );
});

test('changing one value copies one column of one chunk', () => {
  const before = denseTrack(1000, (frame) => frame);
  const after = withKey(before, { frame: 300, value: -1, curve: Curve.linear });
  expect(after.chunks.map((chunk, index) => chunk === before.chunks[index])).toEqual([true, false, true, true]);
  expect(after.chunks[1].frames).toBe(before.chunks[1].frames);
  expect(keyAtOrBefore(before, 300)?.value).toBe(300);
});
