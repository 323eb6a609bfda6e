import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Driver } from '../../index.ts';

const sequence = (name, type, frameCount, duration, speed = 0, frameDurations = null) => ({
  name,
  type,
  frameCount,
  duration,
  frameDurations,
  speed,
  priority: 0,
  parts: null,
});
const transition = (from, to, exits, entry, blend, movement = null) => ({ from, to, exits, entry, blend, movement });

const GRAPH = {
  sequences: [
    sequence('idle', 'cycle', 2, 1),
    sequence('walk', 'cycle', 8, 0.8, 1.5),
    sequence('run', 'cycle', 4, 0.4, 4),
    sequence('kneel', 'once', 5, 0.4),
    sequence('pose', 'once', 1, 0),
  ],
  transitions: [
    transition('idle', 'walk', [0, 1], 6, 0.2),
    transition('walk', 'run', [2], 1, 0.1),
    transition('walk', 'idle', [4], 0, 0.3),
    transition('run', 'walk', [3], 0, 0, { x: 0, z: 0, heading: Math.PI / 2 }),
    transition('idle', 'kneel', [1], 0, 0.1),
    transition('kneel', 'idle', [4], 0, 0.2),
    transition('idle', 'pose', [0], 0, 0.1),
    transition('pose', 'idle', [0], 0, 0.1),
  ],
};

const alone = (only) => new Driver({ sequences: [only], transitions: [] });
function driverOn(name, time = 0) {
  const driver = new Driver(GRAPH);
  driver.select(name, time);
  return driver;
}
function play(driver, seconds, hertz) {
  for (let step = 0; step < Math.round(seconds * hertz); step++) driver.update(1 / hertz);
}
const shown = ({ samples, graph }) =>
  samples.map(({ sequence, time, weight }) => [graph.sequences[sequence].name, +time.toFixed(6), +weight.toFixed(6)]);

describe('the 16-bit traps', () => {
  test.each([0.1, -0.1])('speed %d at 144 Hz moves, by exactly that share', (speed) => {
    const driver = driverOn('walk', 0.4);
    driver.speed = speed;
    play(driver, 2.5, 144);
    expect(driver.samples[0].time).toBeCloseTo(0.4 + 2.5 * speed, 9);
    expect(driver.placement.z).toBeCloseTo(1.5 * 2.5 * speed, 9);
    expect(driver.controller.frame).toBe(speed > 0 ? 6 : 1);
  });

  test('ticks are rounded from cumulative times, so the frames add up', () => {
    const { frames } = alone(sequence('a', 'cycle', 30, 1)).controller.table.sequences[0];
    expect(frames.slice(0, 3).map(({ duration }) => duration)).toEqual([33, 34, 33]);
    expect(frames.reduce((sum, { duration }) => sum + duration, 0)).toBe(1000);
  });

  test('a loop that is no whole number of ticks drifts in neither time nor place over an hour', () => {
    const driver = alone(sequence('a', 'cycle', 31, 31 / 30, 1.234));
    play(driver, 3600, 20);
    expect(driver.samples[0].time).toBeCloseTo(3600 % (31 / 30), 6);
    expect(driver.placement.z).toBeCloseTo(3600 * 1.234, 5);
  });

  test.each([2, 1201])('a 40 s sequence of %d frames scrubs, and plays in one step', (frameCount) => {
    const driver = alone(sequence('long', 'once', frameCount, 40));
    for (const time of [39.9, 0.0004, 33, 40]) {
      driver.select('long', time);
      expect(driver.samples[0].time).toBeCloseTo(time, 9);
    }
    driver.select('long');
    driver.update(36.5);
    expect(driver.samples[0].time).toBeCloseTo(36.5, 9);
  });

  test('frames with their own durations are honoured, even those shorter than a tick', () => {
    const driver = alone(sequence('a', 'cycle', 3, 0.6002, 0, [0.5, 0.0002, 0.1]));
    driver.update(0.5001);
    expect(driver.controller.frame).toBe(1);
    driver.update(0.2);
    expect(shown(driver)).toEqual([['a', 0.0999, 1]]);
  });

  test('a step of a thousand years ends, in the right place', () => {
    const driver = driverOn('walk');
    driver.request('run');
    driver.update(3.2e10);
    expect(driver.sequence.name).toBe('run');
    expect(driver.placement.z / 3.2e10).toBeCloseTo(4, 6);
  });

  test('a sequence that plays once stops travelling at both its ends', () => {
    const driver = alone(sequence('hop', 'once', 3, 0.5, 2));
    driver.update(10);
    expect([driver.samples[0].time, driver.placement.z]).toEqual([0.5, 1]);
    driver.speed = -1;
    driver.update(10);
    expect([driver.samples[0].time, driver.placement.z]).toEqual([0, 0]);
  });

  test('a stop in reverse plays the blend out instead of snapping past it', () => {
    const driver = driverOn('walk', 0.45);
    driver.speed = -1;
    driver.request('idle', { stop: true });
    driver.update(0.2);
    expect([driver.status, driver.samples[0].weight.toFixed(3)]).toEqual(['blending', '0.500']);
    driver.update(5);
    expect([driver.status, shown(driver)]).toEqual(['halted', [['idle', 0, 1]]]);
  });
});

describe('requests', () => {
  test('wait for the exit, blend with both sequences moving, and arrive at the entry', () => {
    const driver = driverOn('walk');
    driver.request('run');
    driver.update(0.15);
    expect([driver.status, driver.transition]).toEqual(['waiting', GRAPH.transitions[1]]);
    driver.update(0.1);
    expect(driver.status).toBe('blending');
    expect(shown(driver)).toEqual([
      ['walk', 0.25, 0.5],
      ['run', 0.05, 0.5],
    ]);
    driver.update(0.05);
    expect([driver.status, driver.pending, shown(driver)]).toEqual(['playing', null, [['run', 0.1, 1]]]);
    expect(driver.placement.z).toBeCloseTo(0.2 * 1.5 + 0.1 * 2.75, 9);
  });

  test.each([1, -1])('halt on an exact frame at speed %d, and a cancel releases', (speed) => {
    const driver = driverOn('idle', 0.1);
    driver.speed = speed;
    driver.request('walk', { frame: 3, stop: true });
    driver.update(9);
    expect([driver.status, shown(driver)]).toEqual(['halted', [['walk', 0.3, 1]]]);
    driver.cancel();
    driver.update(0.05);
    expect(driver.samples[0].time).toBeCloseTo(0.3 + 0.05 * speed, 9);
  });

  test('with no route the sequence plays on, and the status says so', () => {
    const driver = driverOn('run');
    driver.request('kneel');
    driver.update(1);
    expect([driver.status, shown(driver)]).toEqual(['noRoute', [['run', 0.2, 1]]]);
  });

  test.each(['kneel', 'pose'])('leave from the end of %s at once', (name) => {
    const driver = driverOn(name);
    driver.update(5);
    driver.request('idle');
    driver.update(0.01);
    expect(driver.status).toBe('blending');
  });

  function inBlend() {
    const driver = driverOn('idle', 0.4);
    driver.request('walk');
    driver.update(0.15);
    return driver;
  }

  test('one made in a blend is held until the blend ends', () => {
    const driver = inBlend();
    driver.request('run');
    expect(driver.status).toBe('held');
    driver.update(0.2);
    expect([driver.status, driver.sequence.name]).toEqual(['waiting', 'walk']);
    driver.update(0.5);
    expect([driver.status, driver.sequence.name]).toEqual(['playing', 'run']);
  });

  test('with holding off, the search is refused, and works after the blend', () => {
    const driver = inBlend();
    driver.holdRequests = false;
    driver.request('run');
    driver.update(2);
    expect([driver.status, driver.sequence.name]).toEqual(['refused', 'walk']);
    driver.request('run');
    expect(driver.status).toBe('waiting');
  });

  test('reversing in a blend runs it back, then searches again', () => {
    const driver = inBlend();
    driver.speed = -1;
    expect(driver.status).toBe('held');
    driver.update(0.05);
    expect(driver.placement.z).toBeCloseTo(0, 9);
    driver.update(1);
    expect([driver.status, driver.sequence.name]).toEqual(['playing', 'walk']);
  });

  test('a blend of no length still makes its movement, and travel follows the new heading', () => {
    const driver = driverOn('run', 0.2);
    driver.request('walk');
    driver.update(1.1);
    const { x, z, heading } = driver.placement;
    expect([x, z, heading].map((value) => +value.toFixed(9))).toEqual([1.5, 0.4, +(Math.PI / 2).toFixed(9)]);
  });

  test('bad arguments are refused by name', () => {
    const driver = driverOn('idle');
    expect(() => driver.request('swim')).toThrow('no sequence "swim"');
    expect(() => driver.request('run', { frame: 4 })).toThrow('"run" has no frame 4');
    expect(() => driver.update(Number.NaN)).toThrow('Cannot play');
    expect(() => driver.select('run', Number.NaN)).toThrow('finite');
  });
});

test('how a stretch of time is cut into steps changes nothing', () => {
  const name = fc.constantFrom(...GRAPH.sequences.map((each) => each.name));
  const act = fc.oneof(
    fc.tuple(name, fc.boolean()).map(
      ([wanted, stop]) =>
        (driver) =>
          driver.request(wanted, { stop }),
    ),
    fc.constantFrom(1, -1, 0.3, -2).map((speed) => (driver) => Object.assign(driver, { speed })),
    fc.boolean().map((holdRequests) => (driver) => Object.assign(driver, { holdRequests })),
    fc.constant((driver) => driver.cancel()),
  );
  const script = fc.array(fc.tuple(act, fc.integer({ min: 1, max: 1500 }), fc.integer({ min: 2, max: 40 })), {
    minLength: 8,
  });
  fc.assert(
    fc.property(script, (steps) => {
      const [whole, cut] = [new Driver(GRAPH), new Driver(GRAPH)];
      for (const [perform, length, parts] of steps) {
        const seconds = length * 0.00100713;
        perform(whole);
        perform(cut);
        whole.update(seconds);
        for (let part = 0; part < parts; part++) cut.update(seconds / parts);
        expect([cut.status, cut.sequence.name]).toEqual([whole.status, whole.sequence.name]);
        expect(cut.samples[0].time).toBeCloseTo(whole.samples[0].time, 6);
        expect(cut.placement.z).toBeCloseTo(whole.placement.z, 6);
      }
    }),
    { numRuns: 400 },
  );
});
