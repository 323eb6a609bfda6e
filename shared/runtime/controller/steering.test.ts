import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { waveSample } from '../../../assets/samples/wave.ts';
import { classicProject } from '../../../testing/classic/project.ts';
import { builtGame, projectWithSet, Watched } from '../../../testing/steered.ts';
import { distance } from '../../base/math/vector.ts';
import { addSequences, removeSequence } from '../../edit/project.ts';
import { addConditional, steeringIn } from '../../edit/steering.ts';
import { readProject } from '../../formats/project/read.ts';
import { writeProject } from '../../formats/project/write.ts';
import { HUMAN_RIG } from '../../model/rig/human.ts';
import { Drive } from '../../tools/transitions/drive.ts';
import { figureAt } from '../../tools/transitions/figure.ts';
import { findGraphProblems } from '../../tools/transitions/problems.ts';
import { Driver } from './driver.ts';

const TOES = ['LeftToes', 'RightToes'];
const project = addSequences(projectWithSet(HUMAN_RIG), [waveSample()]);
const game = await builtGame(project);
const idOf = (name) => project.sequences.find((each) => each.name === name).id;

/** The states that a driver goes through in some seconds. */
function statesOver(driver, seconds) {
  const states = [driver.state];
  for (let frame = 0; frame < 60 * seconds; frame++) {
    driver.update(1 / 60);
    if (driver.state !== states.at(-1)) states.push(driver.state);
  }
  return states;
}

describe('the generated set, built', () => {
  test('starts at rest, has no problems, and is saved with its wiring', async () => {
    const driver = new Driver(game.graph);
    expect([statesOver(driver, 1), driver.placement]).toEqual([['Idle'], { x: 0, z: 0, heading: 0 }]);
    expect(findGraphProblems(project)).toEqual([]);
    expect((await readProject(writeProject(project), 'set.manikin')).graph).toEqual(project.graph);
  });

  test('holds its toes and reaches its speed through any changes of pace and direction', () => {
    const pace = fc.constantFrom(
      [0, 0],
      [0.5, 0],
      [1.3, 0],
      [2.2, 0],
      [3.4, 0],
      [0, 1],
      [0, -2],
      [-1, 0],
      [-2, 1],
      [1, 1],
    );
    const change = fc.tuple(pace, fc.integer({ min: 5, max: 90 }), fc.constantFrom(0, 0, 1.5, -2));
    fc.assert(
      fc.property(fc.array(change, { minLength: 6, maxLength: 10 }), (changes) => {
        const hero = new Watched(game, TOES);
        for (const [[forward, left], frames, turn] of changes) hero.play(frames / 60, { forward, left, turn });
        const [forward, left] = hero.play(1.2, { turn: 0 });
        expect(Math.hypot(forward - changes.at(-1)[0][0], left - changes.at(-1)[0][1])).toBeLessThan(0.15);
        expect(hero.worstSlide(0.015).slide).toBeLessThan(25);
      }),
      { numRuns: 25 },
    );
  });

  test('would slide if its feet were not held', () => {
    const hero = new Watched(game, TOES);
    hero.driver.holdFeet = false;
    hero.play(2, { forward: 1.3 });
    hero.play(2, { forward: 0, turn: 2 });
    expect(hero.worstSlide(0.015).slide).toBeGreaterThan(100);
  });

  test('ends in the same place however time is cut', () => {
    const [usual, ...others] = [60, 144, 30, 7, 1].map((rate) => {
      const hero = new Watched(game, TOES);
      hero.play(1, { forward: 3 }, rate);
      hero.play(1, { forward: 0, left: 1, turn: 1 }, rate);
      hero.play(1, { left: 0, turn: 0 }, rate);
      return hero.frames.at(-1);
    });
    for (const toes of others) for (const side of [0, 1]) expect(distance(toes[side], usual[side])).toBeLessThan(0.004);
  });

  test('turns at the rate asked for, crouches, and keeps its speed through a jump', () => {
    const hero = new Watched(game, ['Hips']);
    hero.play(1, { turn: 1 });
    const before = hero.driver.placement.heading;
    hero.play(1);
    expect(hero.driver.placement.heading - before).toBeCloseTo(1, 3);
    hero.play(1, { turn: 0, crouch: 1 });
    expect(hero.frames[0][0][1] - hero.frames.at(-1)[0][1]).toBeGreaterThan(0.15);
    hero.play(3, { crouch: 0, forward: 3 });
    expect(hero.play(0.2, { jump: 1 })[0]).toBeCloseTo(3, 1);
    expect([hero.driver.getParameter('jump'), statesOver(hero.driver, 2)]).toEqual([0, ['JumpLand', 'Move']]);
  });

  test('finds routes, and goes on from a one-shot by itself', () => {
    const driver = new Driver(game.graph);
    driver.request('Walk');
    expect(statesOver(driver, 2)).toEqual(['WalkStart', 'Walk']);
    driver.request('TurnLeft90');
    expect(statesOver(driver, 7)).toEqual(['Walk', 'WalkStop', 'TurnLeft90', 'Idle']);
    expect(driver.placement.heading).toBeCloseTo(Math.PI / 2, 1);
    driver.request('WalkLeft');
    expect([statesOver(driver, 2).at(-1), driver.sequence.name, driver.status]).toEqual([
      'Move',
      'WalkLeft',
      'playing',
    ]);
  });

  test('gives each footstep once', () => {
    const driver = new Driver(game.graph);
    driver.select('Walk', 0.1);
    driver.update(3.2);
    expect(driver.events.map(({ name }) => name)).toEqual(Array(6).fill('Footstep'));
    driver.select('Idle');
    driver.setParameter('forward', 1.33);
    driver.update(3);
    let steps = 0;
    for (let frame = 0; frame < 640; frame++) {
      driver.update(1 / 60);
      steps += driver.events.length;
    }
    expect(steps).toBe(20);
  });

  test('follows a ramp and stairs with its feet', () => {
    const ground = (_, z) => (z < 4 ? 0.2 * Math.max(z - 1, 0) : Math.max(0.6 - 0.15 * Math.floor((z - 4) / 0.5), 0));
    const hero = new Watched(game, TOES);
    hero.driver.groundHeight = ground;
    hero.play(6.5, { forward: 1.2 });
    const rest = hero.frames[0][0][1];
    const heights = hero.frames.map((toes) => toes.map(([x, y, z]) => y - rest - ground(x, z)));
    expect(Math.min(...heights.flat())).toBeGreaterThan(-0.015);
    const onRamp = heights.filter((_, frame) => Math.abs(hero.frames[frame][0][2] - 2.5) < 1);
    expect(onRamp.filter((toes) => Math.min(...toes) < 0.02).length / onRamp.length).toBeGreaterThan(0.9);
    expect(hero.worstSlide(0.008, ground).slide).toBeLessThan(25);
  });

  test('fades a wave in and out over a run, and carries on through interrupted blends', () => {
    const running = new Watched(game, ['RightHand']);
    running.play(4, { forward: 3.4 });
    const hero = new Watched(game, ['RightHand']);
    hero.play(1, { forward: 3.4 });
    hero.drivers.push(new Driver(game.graph));
    hero.drivers[1].select('Wave');
    hero.play(3);
    expect(Math.max(...hero.frames.map(([[, y]]) => y))).toBeGreaterThan(1.55);
    expect([hero.drivers[1].presence, distance(hero.frames.at(-1)[0], running.frames.at(-1)[0]) < 1e-4]).toEqual([
      0,
      true,
    ]);
    for (const crouch of [1, 0, 1, 0]) hero.play(0.1, { crouch });
    expect(hero.worstJolt()).toBeLessThan(30);
  });

  test('is what the editor plays', () => {
    const drive = new Drive(project, project.sequences[0]);
    const hero = new Watched(game, TOES);
    for (const parameters of [{ forward: 2 }, { forward: 0, left: 0.8 }]) {
      for (const [name, value] of Object.entries(parameters)) drive.drivers[0].setParameter(name, value);
      drive.update(0.7);
      hero.play(0.7, parameters);
    }
    const { joints } = figureAt(HUMAN_RIG, drive.matrices(), drive.drivers[0].placement);
    const toe = joints[HUMAN_RIG.bones.findIndex(({ name }) => name === TOES[0])];
    expect(distance(toe, hero.frames.at(-1)[0])).toBeLessThan(0.006);
  });

  test('names a parameter that it lacks, and a value that is no number', () => {
    const driver = new Driver(game.graph);
    expect(() => driver.setParameter('speed', 1)).toThrow('no parameter "speed". It has forward, left, turn,');
    expect(() => driver.setParameter('forward', Number.NaN)).toThrow('"forward" must be a finite number');
  });
});

test('a trigger is taken from any state, and what leads to a deleted sequence goes with it', () => {
  const conditions = [{ parameter: 'hit', test: 'above', value: 0.5 }];
  const wired = addConditional(project, {
    from: null,
    to: idOf('TurnLeft90'),
    conditions,
    after: 0,
    entry: 0,
    blend: 100,
  });
  const [driver] = new Drive(wired, wired.sequences[0]).drivers;
  driver.select('Move');
  driver.setParameter('forward', 1);
  driver.setParameter('hit', true);
  expect(statesOver(driver, 0.1)).toEqual(['Move', 'TurnLeft90']);
  const { parameters, conditionals } = steeringIn(removeSequence(wired, idOf('TurnLeft90')));
  expect(parameters.map(({ name }) => name)).not.toContain('hit');
  expect(conditionals).toHaveLength(steeringIn(project).conditionals.length - 1);
});

test('requests among keyed clips with no holds keep the toes planted through their blends', async () => {
  const hero = new Watched(await builtGame(classicProject()), ['leftToe', 'rightToe']);
  for (const [index, name] of ['Walk', 'Idle', 'Run', 'Walk', 'Run', 'Idle', 'Walk', 'Idle'].entries()) {
    hero.driver.request(name);
    hero.play(1.3 + 0.17 * index);
    expect(hero.driver.sequence.name).toBe(name);
  }
  expect(hero.worstSlide(0.01).slide).toBeLessThan(25);
});
