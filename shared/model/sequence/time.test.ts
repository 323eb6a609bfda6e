import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../base/math/scalar.ts';
import { frameToTime, playbackTime, steadyIntervalCount, type Timing, timeToFrame, timingOfIntervals } from './time.ts';

const once: Timing = { type: 'once', frameCount: 5, duration: 1000, frameDurations: null };
const loop: Timing = { ...once, type: 'cycle' };

test('a loop has one more interval than a sequence that plays once', () => {
  expect([frameToTime(once, 4), frameToTime(loop, 4)]).toEqual([1000, 800]);
  expect([playbackTime(once, 1200), playbackTime(loop, 1200), playbackTime(loop, -100)]).toEqual([1000, 200, 900]);
});

test('one frame that plays once has no length to divide', () => {
  expect([frameToTime({ ...once, frameCount: 1 }, 0), timeToFrame({ ...once, frameCount: 1 }, 500)]).toEqual([0, 0]);
});

test('each frame’s time gives that very frame back', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 3, max: 900 }), { minLength: 1 }), fc.boolean(), (thirds, even) => {
      const uneven = { ...loop, frameCount: thirds.length, ...timingOfIntervals(thirds.map((each) => each / 3)) };
      const timing = even ? { ...uneven, frameDurations: null } : uneven;
      const frames = range(thirds.length + 1);
      expect(frames.map((frame) => timeToFrame(timing, frameToTime(timing, frame)))).toEqual(frames);
    }),
  );
});

test('a steady count divides the duration if one in the range does', () => {
  expect([steadyIntervalCount(600, 48, 96), steadyIntervalCount(600, 13, 40, 2)]).toEqual([50, 20]);
});
