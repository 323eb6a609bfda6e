import { describe, expect, test } from 'vitest';
import { SAMPLES } from '../../../testing/classic/samples.ts';
import { withPathKeys } from '../../../testing/pathGraph.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { smallGraph } from '../../../testing/smallGraph.ts';
import { TURN, wrap } from '../../base/math/scalar.ts';
import { addSequences } from '../../edit/project.ts';
import { shiftLoopStart } from '../../edit/shift.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { extractPath } from '../path/extractPath.ts';
import { Drive } from './drive.ts';
import { addTransition, setLayering } from './edit.ts';
import { withMovementsKept } from './keepMovements.ts';
import { measureTransition } from './measure.ts';
import { suggestTransitions, unconnectedPairs } from './suggest.ts';

const sample = (name) => ({ ...SAMPLES.find((each) => each.name === name).create(), id: name });
const [idle, walk, run] = ['Idle', 'Walk', 'Run'].map(sample);

describe('pop and slip', () => {
  const standing = createSequence(CLASSIC_RIG, { name: 'Stand', type: 'cycle', frameCount: 1, duration: 100 });
  const blend = { from: '', to: '', exits: [0], entry: 0, blend: 200, movement: null };

  test('are 0 where nothing moves', () => {
    expect(measureTransition(standing, standing, blend)).toEqual({ pop: 0, slip: 0 });
  });

  test('are the distance by which a standing figure is pushed', () => {
    const pushed = measureTransition(standing, standing, { ...blend, movement: { forward: 40, left: 30, turn: 0 } });
    expect([pushed.pop, pushed.slip]).toEqual([expect.closeTo(50), expect.closeTo(50)]);
    expect(measureTransition(standing, { ...standing, speed: 1000 }, blend).slip).toBeCloseTo(100);
  });

  test('follow a path that goes sideways, steadily or by keys', () => {
    expect(measureTransition(standing, { ...standing, sideways: 1000 }, blend).slip).toBeCloseTo(100);
    const long = createSequence(CLASSIC_RIG, { name: 'Slide', type: 'once', frameCount: 5, duration: 400 });
    const keyed = withPathKeys(long, { 0: [0, 0, 0], 1: [100, 0, 0], 2: [200, 0, 0], 3: [300, 0, 0], 4: [400, 0, 0] });
    expect(measureTransition(keyed, standing, { ...blend, exits: [1] }).slip).toBeCloseTo(100, 0);
    expect(measureTransition(keyed, standing, { ...blend, exits: [4] }).slip).toBeCloseTo(0);
  });
});

test('a walk joins a copy of itself that starts elsewhere, in step', () => {
  const [{ transition, slip }] = suggestTransitions(walk, shiftLoopStart(walk, 13));
  const inStep = wrap(transition.entry + 13 - (transition.blend * walk.frameCount) / walk.duration, walk.frameCount);
  expect(transition.exits).toContain(Math.round(inStep) % walk.frameCount);
  expect(slip).toBeLessThan(60);
});

test('walk to run gets a transition for each step, each far better than its wrong foot', () => {
  const suggestions = suggestTransitions(walk, run);
  expect(suggestions).toHaveLength(2);
  for (const { transition, pop, slip } of suggestions) {
    const entry = (transition.entry + run.frameCount / 2) % run.frameCount;
    const wrongFoot = measureTransition(walk, run, { ...transition, entry });
    expect(pop).toBeLessThan(0.6 * wrongFoot.pop);
    expect(slip).toBeLessThan(Math.min(100, 0.5 * wrongFoot.slip));
  }
});

test('an idle can be left at once, for the start of what plays once', () => {
  const [{ transition }] = suggestTransitions(idle, sample('Kneel'));
  expect([transition.exits.length, transition.entry]).toEqual([idle.frameCount, 0]);
});

test("a turn is left at its end, and the blend's movement keeps the new heading", () => {
  const turn = sample('Turn');
  const [{ transition, pop }] = suggestTransitions(turn, idle);
  expect(transition).toMatchObject({ exits: [turn.frameCount - 1], movement: { turn: expect.closeTo(TURN / 4, -2) } });
  expect(pop).toBeLessThan(50);
});

test('a turn that is on the path needs no movement, and arrives at its full angle', () => {
  const project = addSequences(EMPTY_PROJECT, [extractPath(sample('Turn')), idle]);
  const [{ transition, pop }] = suggestTransitions(...project.sequences);
  expect([transition.movement, pop < 50]).toEqual([null, true]);
  const drive = new Drive(addTransition(project, transition), project.sequences[0]);
  drive.drivers[0].request('Idle');
  drive.update(10);
  expect(drive.drivers[0].placement.heading).toBeCloseTo(Math.PI / 2, 1);
});

test('a movement that took over a turn of the hips gives it up when the path takes it', () => {
  const project = addSequences(EMPTY_PROJECT, [sample('Turn'), idle]);
  const joined = addTransition(project, suggestTransitions(...project.sequences)[0].transition);
  const [{ movement }] = withMovementsKept(joined, [extractPath(joined.sequences[0])]).graph.transitions;
  expect(Object.values(movement).map(Math.abs)).toSatisfy((parts) => parts.every((part) => part < 20));
  expect(withMovementsKept(joined, joined.sequences).graph).toEqual(joined.graph);
});

test('only pairs with no transition, that drive the same parts, are suggested', () => {
  const pairs = (project, only?) =>
    unconnectedPairs(project, project.sequences, project.sequences[only]).map(([from, to]) => from.id + to.id);
  expect(pairs(smallGraph())).toEqual(['s1s3', 's2s3', 's3s1', 's3s2']);
  expect(pairs(smallGraph(), 0)).toEqual(['s1s3', 's3s1']);
  expect(pairs(setLayering(smallGraph(), 's3', { parts: [1] }))).toEqual([]);
});

test.skipIf(lacksReferenceData())("a quadruped's suggestion has less pop than most other entries", async () => {
  const project = addSequences(EMPTY_PROJECT, (await referenceImport('gltf/Fox/Fox.gltf')).sequences);
  const [, walking, running] = project.sequences;
  const [{ transition, pop }] = suggestTransitions(walking, running);
  expect(addTransition(project, transition).graph.transitions).toHaveLength(1);
  const others = Array.from({ length: running.frameCount }, (_, entry) =>
    measureTransition(walking, running, { ...transition, entry }),
  );
  expect(others.filter((other) => other.pop < pop).length).toBeLessThan(running.frameCount / 2);
});
