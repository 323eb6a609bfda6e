import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { smallSkeleton as skeleton } from '../../../testing/clipSources.ts';
import { fromAxisAngle, multiply, quatDot } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { quatAt } from '../../builder/curve.ts';
import {
  blendMotion,
  buildClip,
  type Clip,
  type ClipSource,
  composeMotion,
  createMotion,
  type Motion,
  openClip,
  Pose,
  type RootMotionSource,
} from '../../index.ts';

const aboutY = (degrees: number) => fromAxisAngle([0, 1, 0], (degrees * Math.PI) / 180);
const lean = fromAxisAngle([1, 0, 0], 0.3);

function expectMotion(motion: Motion, wanted: ArrayLike<number>) {
  expect([...motion.subarray(0, 3)]).toEqual(range(3).map((axis) => expect.closeTo(wanted[axis], 3)));
  expect(Math.abs(quatDot(quatAt(motion, 3), quatAt(wanted, 3)))).toBeCloseTo(1, 6);
}

/** In 1 s, the root goes 2 along Z and 1 up from (1, 0, 0), and turns 90° while leaning. */
function turningWalk(rootMotion?: Partial<RootMotionSource>, loop = true, compress = false) {
  const source: ClipSource = {
    skeleton,
    loop,
    bones: [
      {
        bone: 0,
        translation: { times: [0, 1], values: [1, 0, 0, 1, 1, 2] },
        rotation: { times: [0, 1], values: [0, 90].flatMap((degrees) => multiply(aboutY(degrees), lean)) },
      },
    ],
    rootMotion: rootMotion && { bone: 0, axes: [0, 2], turn: 1, ...rootMotion },
  };
  return openClip(buildClip(source, { compress }));
}

const seconds = fc.oneof(
  fc.double({ min: -3, max: 3, noNaN: true }),
  fc.integer({ min: -12, max: 12 }).map((count) => count / 4),
);
const settings = fc.record({
  axes: fc.subarray([0, 1, 2] as const, { minLength: 1 }),
  turn: fc.constantFrom('none', 0, 1, 'all' as const),
  reference: fc.constantFrom('rest', 'first', 'origin' as const),
});

describe('root motion', () => {
  it('is taken out on the chosen axes alone, leaving the clip in place', () => {
    const clip = turningWalk({ reference: 'first' });
    expectMotion(clip.getRootMotion(0, 1), [0, 0, 2, ...aboutY(90)]);
    expect(clip.sample(1, new Pose(skeleton)).getLocal(0).rotation).toEqual(
      lean.map((part) => expect.closeTo(part, 5)),
    );
    expectMotion(turningWalk({ axes: [1], turn: 'none' }).getRootMotion(0, 0.5), [0, 0.5, 0, 0, 0, 0, 1]);
  });

  it.each([
    ['rest', 0.5],
    ['first', 1],
    ['origin', 0],
  ] as const)('measured from %s leaves the bone at x = %s', (reference, x) => {
    expect(turningWalk({ reference, turn: 'none' }).sample(0.5, new Pose(skeleton)).getLocal(0).translation).toEqual([
      x,
      0.5,
      0,
    ]);
  });

  it('walks a square over four laps, forward or backward, and stops at the ends when it does not loop', () => {
    expectMotion(turningWalk({}).getRootMotion(0, 2), [2, 0, 2, ...aboutY(180)]);
    for (const step of [4, -4, 400]) expectMotion(turningWalk({}).getRootMotion(0.25, step), createMotion());
    expectMotion(turningWalk({}, false).getRootMotion(-5, 50), [0, 0, 2, ...aboutY(90)]);
  });

  it('composes a step split in parts to the whole, across loops and backward', () => {
    fc.assert(
      fc.property(
        settings,
        fc.boolean(),
        fc.boolean(),
        seconds,
        fc.array(seconds, { maxLength: 6 }),
        (chosen, loop, compress, start, steps) => {
          const clip = turningWalk(chosen, loop, compress);
          const travelled = createMotion();
          let time = start;
          for (const step of steps) {
            composeMotion(travelled, clip.getRootMotion(time, step), travelled);
            time += step;
          }
          expectMotion(travelled, clip.getRootMotion(start, time - start));
        },
      ),
      { numRuns: 300 },
    );
  });

  it('is restored to the pose that the clip would have without it', () => {
    const wanted = turningWalk().sample(0.6, new Pose(skeleton)).computeModel();
    fc.assert(
      fc.property(settings, (chosen) => {
        const clip = turningWalk(chosen);
        const restored = clip.restoreRootMotion(0.6, clip.sample(0.6, new Pose(skeleton))).computeModel();
        expect([...restored]).toEqual(Array.from(wanted, (value) => expect.closeTo(value, 4)));
      }),
    );
  });

  it('ends where it began with its drift removed, and is nothing in a clip without any', () => {
    expectMotion(turningWalk({ removeDrift: true }).getRootMotion(0, 1), createMotion());
    expectMotion(turningWalk().getRootMotion(0, 0.5, Float32Array.of(1, 1, 1, 1, 0, 0, 0)), createMotion());
  });

  it('ends at once for a huge step, and refuses one that is not finite', () => {
    expect(turningWalk({}).getRootMotion(0, 1e300).every(Number.isFinite)).toBe(true);
    expect(() => turningWalk({}).getRootMotion(NaN, 1)).toThrow('finite');
    expect(() => turningWalk().getRootMotion(0, Infinity)).toThrow('finite');
  });

  it('blends by weight', () => {
    const [slow, fast] = [Float32Array.of(0, 0, 1, ...aboutY(0)), Float32Array.of(0, 0, 3, ...aboutY(450))];
    expectMotion(blendMotion([slow, fast].map((motion) => ({ motion, weight: 0.3 }))), [0, 0, 2, ...aboutY(45)]);
    expectMotion(blendMotion([{ motion: fast, weight: 0 }]), createMotion());
    expect(() => blendMotion([{ motion: fast, weight: 2 }])).toThrow('0 to 1');
  });
});

describe('events', () => {
  const withEvents = (loop: boolean, duration = 1) => {
    const events = Object.entries({ start: 0, a: 0.25, b: 0.25, c: 0.7, end: 1 }).map(([name, share]) => ({
      name,
      time: share * duration,
    }));
    return openClip(buildClip({ skeleton, duration, loop, events }));
  };
  function fired(clip: Clip, time: number, step: number) {
    const names: string[] = [];
    clip.forEachEvent(time, step, ({ name }) => names.push(name));
    return names;
  }

  it.each([
    [false, 0, 0.25, 'start'],
    [false, 0.25, 0.25, 'a b'],
    [false, 0.25, 0, ''],
    [false, 0.5, 0.5, 'c end'],
    [false, 1, 1, ''],
    [false, 0.5, -0.25, ''],
    [false, 0.25, -0.1, 'b a'],
    [false, 1, -9, 'end c b a start'],
    [true, 0, 1, 'start a b c end'],
    [true, 0.5, 2, 'c end start a b c end start a b'],
    [true, -0.125, 0.25, 'end start'],
    [true, 0.125, -0.5, 'start end c'],
  ])('with loop %s, from %s over %s, fire "%s"', (loop, time, step, names) => {
    expect(fired(withEvents(loop), time, step).join(' ')).toBe(names);
  });

  it('each fire once a lap, in order, however the steps fall', () => {
    const cuts = fc.array(
      fc.oneof(
        fc.integer({ min: 0, max: 60 }),
        fc.integer({ min: 0, max: 60_000 }).map((count) => count / 1000),
      ),
    );
    fc.assert(
      fc.property(
        fc.boolean(),
        fc.boolean(),
        fc.constantFrom(1, 0.6, 0.95),
        cuts,
        (loop, backward, duration, sixtieths) => {
          const clip = withEvents(loop, duration);
          const laps = loop ? 3 : 1;
          const times = [0, ...sixtieths, 60]
            .map((cut) => Math.fround((cut / 60) * laps) * clip.duration)
            .sort((a, b) => (backward ? b - a : a - b));
          const names = times.slice(1).flatMap((time, index) => fired(clip, times[index], time - times[index]));
          const inOrder = range(laps).flatMap(() => ['start', 'a', 'b', 'c', 'end']);
          expect(names).toEqual(backward ? inOrder.reverse() : inOrder);
        },
      ),
      { numRuns: 500 },
    );
  });

  it('fire once in a clip with no duration, and refuse a step of endless laps', () => {
    expect([fired(withEvents(true, 0), 0, 1).length, fired(withEvents(true, 0), 1, 1).length]).toEqual([5, 0]);
    expect(() => fired(withEvents(true), 0, 1e12)).toThrow('laps');
  });
});
