import { describe, expect, test } from 'vitest';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { releasedSequence } from '../../../testing/releasedSequences.ts';
import { reduceKeys } from '../../edit/reduceKeys.ts';
import { resample } from '../../edit/resample.ts';
import { bakeMix } from '../mixer/bakeMix.ts';
import { lockFeet } from './lockFeet.ts';
import { measureSlip } from './slip.ts';

describe.skipIf(lacksReferenceData())('the released action set', () => {
  test.each([
    ['Resample', (walk) => resample(walk, 14)],
    ['Reduce keys', (walk) => reduceKeys(walk, { degrees: 1, millimetres: 3, fitCurves: true })],
    [
      'a mixer bake',
      (walk) => bakeMix({ layers: [{ sequence: walk, weight: 1, mask: 'whole', mode: 'blend' }], inPhase: true }, 30),
    ],
  ])('has a locked walk that stays planted through %s', (_, edit) => {
    const { slip, sink, stances } = measureSlip(edit(lockFeet(releasedSequence('Mocap'))));
    expect(stances.length).toBeGreaterThanOrEqual(2);
    expect(slip).toBeLessThan(10);
    expect(sink).toBeLessThan(5);
  });
});
