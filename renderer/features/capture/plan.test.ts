import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evenTimes, gifPlan, sheetPlan } from './plan.ts';

describe('planning pictures', () => {
  it('refuses too many, and says what to change', () => {
    expect(() => gifPlan({ start: 0, end: 60_000, wraps: true }, 25)).toThrow('1,500 pictures');
    expect(() => sheetPlan(40, 40, 256)).toThrow('10240 × 256 px');
  });

  it("shows a loop's first pose once, and both ends of anything else", () => {
    expect(evenTimes({ start: 0, end: 800, wraps: true }, 4)).toEqual([0, 200, 400, 600]);
    expect(evenTimes({ start: 100, end: 700, wraps: false }, 4)).toEqual([100, 300, 500, 700]);
  });

  it('takes one picture of a single frame (Tomb Editor 551)', () => {
    expect(gifPlan({ start: 0, end: 0, wraps: false }, 25)).toEqual({ times: [0], delays: [20] });
  });

  it("keeps a loop's pace at any rate, with delays that players honour", () => {
    fc.assert(
      fc.property(fc.integer({ min: 20, max: 15_000 }), fc.integer({ min: 5, max: 50 }), (end, perSecond) => {
        const { delays } = gifPlan({ start: 0, end, wraps: true }, perSecond);
        expect(Math.abs(delays.reduce((sum, delay) => sum + delay) - end)).toBeLessThanOrEqual(5);
        expect(delays.every((delay) => delay >= 20 && delay % 10 === 0)).toBe(true);
      }),
    );
  });

  it('leaves no column of a sheet empty', () => {
    expect(sheetPlan(12, 8, 128)).toEqual({ columns: 8, rows: 2 });
    expect(sheetPlan(3, 8, 128)).toEqual({ columns: 3, rows: 1 });
  });
});
