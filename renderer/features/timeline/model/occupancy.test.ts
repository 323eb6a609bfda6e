import { range } from '@manikin/shared/base/math/scalar';
import { runsOfFrames } from '@manikin/shared/edit/keySelection';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { oneTrack } from '../../../../testing/keyedSequences.ts';
import { countSelectedKeys, eachRun, type FrameBits, occupancyOf } from './occupancy.ts';

const FRAMES = 700;

/** Long stretches as well as single frames, so that whole words and whole chunks are full or empty. */
const frames = fc
  .array(fc.tuple(fc.nat(FRAMES), fc.nat(90)), { maxLength: 6 })
  .map((stretches) =>
    range(FRAMES).filter((frame) => stretches.some(([at, length]) => frame >= at && frame <= at + length)),
  );

function framesIn(bits: FrameBits, first: number, last: number) {
  const found: number[] = [];
  eachRun(bits, first, last, (start, end) => found.push(...range(end - start + 1).map((index) => start + index)));
  return found;
}

test('a row shows just its keys that are in sight, selected or not', () => {
  fc.assert(
    fc.property(frames, frames, fc.nat(FRAMES / 2), (keyed, chosen, first) => {
      const sequence = oneTrack(Object.fromEntries(keyed.map((frame) => [frame, 1])), { frameCount: FRAMES });
      const selection = new Map([[0, runsOfFrames(chosen)]]);
      const { selected, unselected } = occupancyOf(sequence, [0, 1], selection);
      const inSight = keyed.filter((frame) => frame >= first && frame <= first + 300);
      expect(framesIn(selected, first, first + 300)).toEqual(inSight.filter((frame) => chosen.includes(frame)));
      expect(framesIn(unselected, first, first + 300)).toEqual(inSight.filter((frame) => !chosen.includes(frame)));
      expect(countSelectedKeys(sequence, selection)).toBe(keyed.filter((frame) => chosen.includes(frame)).length);
    }),
  );
});
