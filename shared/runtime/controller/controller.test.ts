import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lacksReferenceData, referenceBytes } from '../../../testing/referenceData.ts';
import { Controller, poseNodes } from '../../index.ts';
import { transformOf } from './fixedPoint.ts';

const reference = (name) => JSON.parse(new TextDecoder().decode(referenceBytes('controller', name)));
const flat = ({ matrix, offset }) => [...matrix, ...offset];

const COMMANDS = {
  set: (controller, ...rest) => controller.setSequence(...rest),
  phase: (controller, ...rest) => controller.setPhase(...rest),
  req: (controller, sequence, frame, stop) => controller.request(sequence, frame, Boolean(stop)),
  clear: (controller) => controller.clearRequest(),
  rate: (controller, rate) => controller.setRate(rate),
  a: (controller, delta) => controller.advance(delta),
  rebase: (controller) => controller.rebase(),
};
const run = (controller, [name, ...rest]) => COMMANDS[name](controller, ...rest);

describe.skipIf(lacksReferenceData())('the reference controller', () => {
  test('all 1,395 states match', () => {
    const table = reference('invented-table.json');
    const { columns, cases } = reference('invented-traces.json');
    let states = 0;
    for (const { name, steps, end } of cases) {
      const controller = new Controller(table);
      for (const [command, expected] of steps) {
        run(controller, command);
        const state = [
          ...columns.slice(0, -3).map((column) => Number(controller[column])),
          ...controller.root().offset,
        ];
        expect(state, `${name}: ${command}`).toEqual(expected);
        states++;
      }
      const { rate, wantSequence, wantFrame, stop, route, committed } = controller;
      expect({
        rate,
        want: [wantSequence, wantFrame, Number(stop)],
        route: route && [route.sequence, route.frame, route.duration],
        committed: flat(committed),
        root: flat(controller.root()),
      }).toEqual(end);
    }
    expect(states).toBe(1395);
  });

  test('all 23 pose cases match', () => {
    const table = reference('invented-table.json');
    const { cases } = reference('invented-poses.json');
    expect(cases).toHaveLength(23);
    for (const { channels, priorities, local, model } of cases) {
      const controllers = channels.map((commands) => {
        const controller = new Controller(table);
        for (const command of commands) run(controller, command);
        return controller;
      });
      const posed = poseNodes(controllers, { priorities });
      expect({ local: posed.local, model: posed.model.map(flat) }).toEqual({ local, model });
    }
  });

  test('all 36 matrices match', () => {
    const { rotations } = reference('invented-poses.json');
    expect(rotations).toHaveLength(36);
    for (const [angles, matrix] of rotations) expect(transformOf([...angles, 0, 0, 0]).matrix).toEqual(matrix);
  });
});

const STILL = [0, 0, 0, 0, 0, 0];
const frame = (duration, height, exits = []) => ({ duration, move: null, exits, poses: [[0, 0, 0, 0, 0, height]] });
const smallTable = () => ({
  rest: [STILL, STILL, [0, 0, 0, 7, 0, 0]],
  hierarchy: [
    [-1, 0],
    [-1, 1],
    [1, 2],
  ],
  sequences: [
    { cyclic: true, priority: 0, parts: [1], frames: [frame(100, 0), frame(100, 50)] },
    {
      cyclic: false,
      priority: 0,
      parts: [1],
      frames: [frame(0, 9), frame(40, 9, [{ sequence: 0, frame: 1, duration: 20, move: STILL }])],
    },
  ],
});

test('a lower detail level shares the controller through its part map', () => {
  const controller = new Controller(smallTable());
  controller.setSequence(0, 0, 50);
  expect(poseNodes([controller], { partMap: [2, 0] }).model.map(({ offset }) => offset)).toEqual([
    [7, 0, 25],
    [0, 0, 0],
  ]);
  expect(() => poseNodes([controller], { partMap: [1, 3] })).toThrow('Part 1 maps to node 3');
});

describe('a bad table is refused by place', () => {
  const exit = (table) => table.sequences[1].frames[1].exits[0];
  const set = (pick, fields) => (table) => Object.assign(pick(table), fields);
  test.each([
    ['sequence 1, frame 1, exit 0: the destination sequence 2 is outside 0..1', set(exit, { sequence: 2 })],
    ['sequence 1, frame 1, exit 0: the entry frame -1 is outside 0..1', set(exit, { frame: -1 })],
    ['sequence 1, frame 1, exit 0: the duration 32768 is outside 0..32767', set(exit, { duration: 32768 })],
    ['sequence 1, frame 1, exit 0: the movement must be six integers', set(exit, { move: null })],
    ['sequence 0, frame 1: the duration -1 is', set((table) => table.sequences[0].frames[1], { duration: -1 })],
    ['sequence 0, frame 1: the duration 0.5 is', set((table) => table.sequences[0].frames[1], { duration: 0.5 })],
    ['sequence 0, frame 0: 0 poses for 1 parts', set((table) => table.sequences[0].frames[0], { poses: [] })],
    ['sequence 0, frame 0: the loop has no length', set((table) => table.sequences[0], { frames: [frame(0, 0)] })],
    ['sequence 0: "frames" is empty', set((table) => table.sequences[0], { frames: [] })],
    ['sequence 0: the part 3 is outside 0..2', set((table) => table.sequences[0], { parts: [3] })],
    ['exit 0: sequence 0 has another part list', set((table) => table.sequences[0], { parts: [2] })],
    ['hierarchy entry 0: the parent 1', (table) => table.hierarchy.reverse()],
    ['"sequences" must be a list', (table) => delete table.sequences],
  ])('%s', (message, damage) => {
    const table = smallTable();
    damage(table);
    expect(() => new Controller(table)).toThrow(message);
  });
});

test('a jump to a sequence, frame or phase that does not exist is refused', () => {
  const controller = new Controller(smallTable());
  expect(() => controller.setSequence(2)).toThrow('no sequence 2');
  expect(() => controller.setSequence(1, 2)).toThrow('no frame 2');
  expect(() => controller.setPhase(0, 20000)).toThrow('past the end');
});

test('overshooting a first frame of no length in reverse fails instead of hanging', () => {
  const controller = new Controller(smallTable());
  controller.setSequence(1, 1, 5);
  controller.setRate(-256);
  expect(() => controller.advance(50)).toThrow('Sequence 1, frame 0 has no length');
});

test('no run of calls takes the playhead outside the table', () => {
  const table = smallTable();
  table.sequences[1].frames[0].duration = 3;
  const command = fc.oneof(
    fc.tuple(fc.constant('a'), fc.integer({ min: -300, max: 300 })),
    fc.tuple(fc.constant('rate'), fc.integer({ min: -600, max: 600 })),
    fc.tuple(fc.constant('req'), fc.integer({ min: -1, max: 2 }), fc.integer({ min: -1, max: 2 }), fc.boolean()),
    fc.tuple(fc.constant('set'), fc.nat(1), fc.nat(1)),
  );
  fc.assert(
    fc.property(fc.array(command, { size: 'medium' }), (commands) => {
      const controller = new Controller(table);
      for (const each of commands) run(controller, each);
      expect(table.sequences[controller.sequence].frames[controller.frame]).toBeDefined();
      expect(controller.elapsed).toBeGreaterThanOrEqual(0);
      expect(controller.elapsed).toBeLessThanOrEqual(controller.duration);
    }),
  );
});
