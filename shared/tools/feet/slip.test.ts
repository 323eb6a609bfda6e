import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { walkSample } from '../../../testing/classic/walk.ts';
import { savedAsRot } from '../../../testing/feet.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { setValues } from '../../edit/pose.ts';
import { resample, subdivide } from '../../edit/resample.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { RAW_RIG } from '../../model/rig/raw.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { contactsOf, resetContacts, setContacts } from './contacts.ts';
import { fitSpeed } from './fitSpeed.ts';
import { footprintsOf } from './footprints.ts';
import { measureSlip } from './slip.ts';
import { solePaths } from './solePaths.ts';

const HEIGHT = 1;
const [RIGHT_LEG, LEFT_LEG] = [1, 3];
const standing = (height, fields = {}) =>
  setValues(
    createSequence(CLASSIC_RIG, { name: 'Stand', type: 'cycle', frameCount: 4, duration: 2000, speed: 100, ...fields }),
    0,
    new Map([[HEIGHT, height]]),
  );

describe('slip', () => {
  test('a figure that travels without stepping slips by its travel', () => {
    for (const type of ['cycle', 'once']) {
      const { stances, sink } = measureSlip(standing(0, { type }));
      expect(stances.map(({ slip }) => Math.round(slip))).toEqual([200, 200]);
      expect(sink).toBe(0);
    }
  });

  test('a foot is planted within 5 mm or below, and has a stance within 20 mm', () => {
    expect(measureSlip(standing(-12)).sink).toBeCloseTo(11, 0);
    expect(measureSlip(standing(3)).slip).toBeCloseTo(200, 3);
    expect(measureSlip(standing(5)).stances).toMatchObject([{ slip: 0, plantedTime: 0 }, { slip: 0 }]);
    expect(measureSlip(standing(20)).stances).toEqual([]);
  });

  test('a one-frame sequence and raw channels can be measured', () => {
    for (const type of ['cycle', 'once'])
      expect(measureSlip(standing(-9, { type, frameCount: 1, speed: 0 })).sink).toBeCloseTo(8, 0);
    expect(
      measureSlip(createSequence(RAW_RIG, { name: 'Raw', type: 'once', frameCount: 2, duration: 9 })).stances,
    ).toEqual([]);
  });

  test('paths brought up to date after edits equal those sampled afresh', () => {
    const edits = fc.array(fc.tuple(fc.nat(299), fc.integer({ min: 9, max: 11 }), fc.nat(9000)), {
      minLength: 1,
      maxLength: 3,
    });
    const sparse = setValues(standing(0, { frameCount: 300 }), 20, new Map([[9, 500]]));
    const starts = [
      sparse,
      { ...sparse, type: 'once' },
      resample(savedAsRot(walkSample()), 300),
      resample(walkSample(), 320),
    ];
    fc.assert(
      fc.property(fc.constantFrom(...starts), edits, (start, changes) => {
        solePaths(start);
        let sequence = start;
        for (const [frame, channel, value] of changes) {
          sequence = setValues(sequence, frame, new Map([[channel, value]]));
          solePaths(sequence);
        }
        const [fresh] = solePaths({ ...sequence, rig: { ...sequence.rig } });
        expect(solePaths(sequence)[0].points.findIndex((value, index) => value !== fresh.points[index])).toBe(-1);
      }),
      { numRuns: 12 },
    );
  });

  test('footprints lie a step apart', () => {
    const walk = walkSample();
    const [left, right] = footprintsOf(walk).map(({ centre }) => centre);
    expect(Math.abs(right[2] - left[2])).toBeCloseTo((walk.speed * walk.duration) / 2e6, 2);
    expect(right[0]).toBeCloseTo(-left[0], 3);
  });
});

describe('contacts', () => {
  const walk = walkSample();

  test('are found to the nearest frame, across the seam', () => {
    expect(contactsOf(walk)).toEqual([
      { limb: RIGHT_LEG, start: 38, end: 26 },
      { limb: LEFT_LEG, start: 18, end: 6 },
    ]);
  });

  test('edited ones join where they touch, follow retiming and decide the stances', () => {
    const edited = setContacts(walk, RIGHT_LEG, [
      { start: 2, end: 5 },
      { start: 6, end: 10 },
    ]);
    expect(edited.contacts).toEqual([{ limb: RIGHT_LEG, start: 2, end: 10 }, contactsOf(walk)[1]]);
    expect(measureSlip(subdivide(edited, 2)).stances[0]).toMatchObject({ start: 4, end: 20 });
    expect(resetContacts(edited)).toEqual(walk);
  });
});

describe('Fit speed', () => {
  test('finds a stride exactly, whatever the speed was', () => {
    const walk = walkSample();
    for (const speed of [-900, 0, 9000])
      expect(Math.abs(fitSpeed({ ...walk, speed }).speed - walk.speed)).toBeLessThan(5);
  });

  test('refuses a figure in the air', () => {
    expect(() => fitSpeed(standing(300))).toThrow('Drop it to the floor');
  });
});

describe.skipIf(lacksReferenceData())('real files', () => {
  test.each([
    ['WALK.ROT', 75],
    ['RUN.ROT', 80],
    ['WALK3D.ROT', 310],
  ])('%s slips about %i mm', (name, slip) => {
    expect(measureSlip(referenceSequence(name)).slip / slip).toBeCloseTo(1, 1);
  });

  test.each(['WALK3D.ROT', 'WALK.ROT', 'JOG.ROT', 'RUN.ROT'])(
    'Fit speed is within 12%% of the header of %s',
    (name) => {
      const sequence = referenceSequence(name);
      expect(Math.abs(fitSpeed({ ...sequence, speed: 0 }).speed / sequence.speed - 1)).toBeLessThan(0.12);
    },
  );
});
