import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arbitrarySequence } from '../../testing/arbitrarySequences.ts';
import { fullyKeyed, keyValues, linkedCycle, oneTrack } from '../../testing/keyedSequences.ts';
import { madeUpRig } from '../../testing/madeUpRig.ts';
import { range } from '../base/math/scalar.ts';
import { rotFromSequence } from '../evaluate/manedit/fromSequence.ts';
import { bakeFrame, sampleTime } from '../evaluate/sample.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { evenFrameDurations, setFrameDuration } from './frameDuration.ts';
import { deleteFrames, duplicateFrame, insertFrame } from './frames.ts';
import { linkHolds } from './link.ts';
import { applyEdit } from './project.ts';
import { resample, subdivide } from './resample.ts';

const sequence = oneTrack({ 1: 10, 3: 30, 6: 60 }, { marks: [{ kind: 'marker', name: 'hit', frame: 3 }] });

describe('frames', () => {
  test('inserting moves later keys and marks, and deleting that frame undoes it', () => {
    const longer = insertFrame(sequence, 2);
    expect(keyValues(longer)).toEqual({ 1: 10, 4: 30, 7: 60 });
    expect(longer).toMatchObject({ frameCount: 9, duration: 800, marks: [{ frame: 4 }] });
    expect(deleteFrames(longer, [3])).toEqual(sequence);
  });

  test.each(['once', 'cycle'])('deleting the last frames of a %s keeps their marks and contacts at its end', (type) => {
    const marks = [{ kind: 'marker', name: 'hit', frame: 7 }];
    const marked = oneTrack({ 0: 0 }, { type, marks, contacts: [{ limb: 'leftLeg', start: 5, end: 7 }] });
    expect(deleteFrames(marked, [7])).toMatchObject({ marks: [{ frame: 6 }], contacts: [{ start: 5, end: 6 }] });
    expect(deleteFrames(marked, [6, 7])).toMatchObject({ marks: [{ frame: 5 }], contacts: [{ start: 5, end: 5 }] });
  });

  test('a duplicate holds the pose', () => {
    expect(keyValues(duplicateFrame(sequence, 2))).toEqual({ 1: 10, 2: 20, 3: 20, 4: 30, 7: 60 });
  });

  test('a linked cycle gains and loses them in pairs', () => {
    const [longer, shorter] = [duplicateFrame(linkedCycle(), 6), deleteFrames(linkedCycle(), [0])];
    expect([longer.frameCount, shorter.frameCount]).toEqual([10, 6]);
    expect([linkHolds(longer, 'leg'), linkHolds(shorter, 'arm')]).toEqual([true, true]);
  });

  test.each(['once', 'cycle'] as const)(
    'the last one cannot be deleted, and a one-frame %s plays and saves (Tomb Editor 551)',
    (type) => {
      const two = fullyKeyed(CLASSIC_RIG, { type, frameCount: 2 });
      const one = deleteFrames(two, [0]);
      expect(() => deleteFrames(one, [0])).toThrow('The last frame cannot be deleted.');
      for (const elapsed of [0, 20, 5000]) expect([...sampleTime(one, elapsed)]).toEqual([...bakeFrame(two, 1)]);
      expect(rotFromSequence(one).row(0)).toEqual(rotFromSequence(two).row(1));
    },
  );
});

describe('a frame’s own duration', () => {
  test('moves later frames, and playback follows', () => {
    const slower = setFrameDuration(sequence, 1, 300);
    expect(slower).toMatchObject({ duration: 900, frameDurations: [100, 300, 100, 100, 100, 100, 100] });
    expect(sampleTime(slower, 400)[0]).toBe(20);
    expect(setFrameDuration(slower, 1, 100)).toEqual(sequence);
    expect(evenFrameDurations(slower)).toMatchObject({ duration: 900, frameDurations: null });
  });

  test('keeps the duration whole, and linked halves equal', () => {
    const cycle = applyEdit({ ...linkedCycle(6), duration: 1000 }, (s) => setFrameDuration(s, 4, 0));
    expect(cycle).toMatchObject({ duration: 670, frameDurations: [167, 1, 167, 167, 1, 167] });
  });
});

describe('resampling', () => {
  test('subdividing changes the motion at no time', () => {
    fc.assert(
      fc.property(
        arbitrarySequence(madeUpRig()),
        fc.integer({ min: 2, max: 5 }),
        fc.nat(840),
        (original, parts, time) => {
          const expected = [...sampleTime(original, time)].map((value) => expect.closeTo(value, 4));
          expect([
            ...sampleTime(
              applyEdit(original, (s) => subdivide(s, parts)),
              time,
            ),
          ]).toEqual(expected);
        },
      ),
      { numRuns: 40 },
    );
  });

  test('keeps keys that land on the new frames, and otherwise samples every frame', () => {
    expect(keyValues(resample(sequence, 15))).toEqual({ 2: 10, 6: 30, 12: 60 });
    expect(keyValues(resample(sequence, 3))).toEqual({ 0: 10, 1: 35, 2: 60 });
  });

  test('evens out frames with their own durations', () => {
    const uneven = setFrameDuration(sequence, 1, 300);
    const even = resample(uneven, 10);
    expect(even.frameDurations).toBeNull();
    for (const frame of range(10))
      expect(bakeFrame(even, frame)[0]).toBe(Math.round(sampleTime(uneven, frame * 100)[0]));
  });

  test('a linked cycle refuses an odd count', () => {
    expect(() => resample(linkedCycle(), 9)).toThrow('even number');
  });
});
