import { describe, expect, it } from 'vitest';
import { stagePlaces, worstGap } from '../../../testing/jointPlaces.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { sequenceFaults } from '../../../testing/sequenceFaults.ts';
import { COUNTS_PER_DEGREE, range } from '../../base/math/scalar.ts';
import { setType } from '../../edit/properties.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { bestCycle } from './bestCycle.ts';
import { makeLoop } from './makeLoop.ts';
import { trim } from './trim.ts';

/** Stands for 20 frames of 40 ms, then strides every 25 at `speed` mm/s, facing `heading` degrees to the left. */
function take(heading: number, speed: number) {
  const radians = (heading * Math.PI) / 180;
  const tracks = FULL_RIG.channels.map(({ bone, kind, axis }) =>
    denseTrack(120, (frame) => {
      const walked = Math.max(frame - 20, 0);
      const swing = 30 * COUNTS_PER_DEGREE * Math.sin((2 * Math.PI * walked) / 25) * (1 + walked / 1000);
      const name = FULL_RIG.bones[bone]?.name;
      if (kind === 'move')
        return bone === 0 ? [-Math.sin(radians), Math.cos(radians), 0][axis] * walked * speed * 0.04 : 0;
      if (name === 'body') return axis === 2 ? heading * COUNTS_PER_DEGREE : 0;
      return axis === 0 ? (name === 'leftThigh' ? swing : name === 'rightThigh' ? -swing : 0) : 0;
    }),
  );
  const marks = [10, 50].map((frame) => ({ kind: 'marker' as const, name: `At ${frame}`, frame }));
  return createSequence(FULL_RIG, { name: 'Take', type: 'once', frameCount: 120, duration: 119 * 40, tracks, marks });
}

describe('making a loop', () => {
  it('trims to the frames given, with their motion, times and marks', () => {
    const trimmed = trim(take(0, 1000), { start: 40, end: 60 });
    expect(trimmed).toMatchObject({ frameCount: 21, duration: 800, marks: [{ name: 'At 50', frame: 10 }] });
    expect(stagePlaces(trimmed, 7.5)).toEqual(stagePlaces(take(0, 1000), 47.5));
    expect(() => trim(trimmed, { start: 5, end: 5 })).toThrow(/a later last one/);
  });

  it('finds one whole stride, and not the standing before it', () => {
    const { start, end } = bestCycle(take(0, 1000));
    expect(end - start).toBe(25);
    expect(start).toBeGreaterThanOrEqual(19);
  });

  it.each([
    [0, 1000],
    [130, 1000],
    [180, 1500],
    [-70, -600],
  ])('turns a walk that faces %i° at %i mm/s into one on the spot, facing forward', (heading, speed) => {
    const span = { start: 45, end: 70 };
    const loop = makeLoop(take(heading, speed), { span });
    expect(loop).toMatchObject({ type: 'cycle', frameCount: 25, duration: 1000 });
    expect(loop.speed / speed).toBeCloseTo(1, 2);
    expect(sequenceFaults(loop)).toEqual([]);
    const onTheSpot = makeLoop(take(0, 0), { span });
    for (const frame of [0, 12, 24.5])
      expect(worstGap(stagePlaces(loop, frame), stagePlaces(onTheSpot, frame))).toBeLessThan(0.005);
  });
});

describe.skipIf(lacksReferenceData())('a captured walk', () => {
  it('loops over one stride, with a seam no rougher than its other frames', async () => {
    const loop = makeLoop((await referenceImport('bvh/cmu_37_01.bvh')).sequences[0]);
    expect(loop.duration).toBeGreaterThan(1100);
    expect(loop.duration).toBeLessThan(1400);
    expect(loop.speed).toBeGreaterThan(900);
    const steps = range(loop.frameCount).map((frame) =>
      worstGap(stagePlaces(loop, frame), stagePlaces(loop, frame + 1)),
    );
    expect(steps.at(-1)).toBeLessThan(1.2 * Math.max(steps[0], steps.at(-2)!));
  });
});

describe('a cycle that is made a loop again', () => {
  const cycle = makeLoop(take(0, 1000), { span: { start: 45, end: 70 } });

  it('keeps all of its frames', () => {
    expect(makeLoop(cycle)).toBe(cycle);
    expect(trim(cycle, { start: 5, end: 25 })).toMatchObject({ type: 'once', frameCount: 21, duration: 800 });
    expect(stagePlaces(trim(cycle, { start: 5, end: 25 }), 20)).toEqual(stagePlaces(cycle, 0));
  });

  it('loses a last frame that only repeats the first', () => {
    const repeating = setType(trim(cycle, { start: 0, end: 25 }), 'cycle');
    expect([repeating.frameCount, makeLoop(repeating).frameCount]).toEqual([26, 25]);
  });

  it('is closed if it was only called a cycle', () => {
    const jumping = setType(trim(take(0, 1000), { start: 45, end: 70 }), 'cycle');
    expect(makeLoop(jumping).speed).toBeGreaterThan(900);
  });
});
