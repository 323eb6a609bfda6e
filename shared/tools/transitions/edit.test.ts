import { expect, test } from 'vitest';
import { fullyKeyed } from '../../../testing/keyedSequences.ts';
import { smallGraph } from '../../../testing/smallGraph.ts';
import { deleteFrames, insertFrame } from '../../edit/frames.ts';
import { record, startHistory, undo } from '../../edit/history.ts';
import { addSequences, editSequence, removeSequence, renameSequence } from '../../edit/project.ts';
import { writeGraph } from '../../formats/graph/file.ts';
import { readProject } from '../../formats/project/read.ts';
import { writeProject } from '../../formats/project/write.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { Driver } from '../../runtime/controller/driver.ts';
import { readGraph } from '../../runtime/controller/readGraph.ts';
import { driverGraph } from './driverGraph.ts';
import { addTransition, changeTransition, placeNodes, setLayering, setTransitionOrder } from './edit.ts';
import { findTransition, placedTransitions } from './transitions.ts';

const exported = (project) => readGraph(writeGraph(project, project.sequences, { skeleton: 'a.glb' }));
const toJump = { from: 's1', to: 's3', exits: [1], entry: 0, blend: 50, movement: null };

test('delete a sequence that transitions use, then undo: both are back (Blockbench 3253)', () => {
  const start = startHistory(placeNodes(smallGraph(), { s2: [10, 20] }));
  const deleted = record(start, 'Delete', removeSequence(start.present, 's2'));
  expect(deleted.present.graph).toEqual({ transitions: [], positions: {} });
  expect(deleted.present.sequences.flatMap(({ marks }) => marks)).toEqual([]);
  const restored = undo(deleted).present;
  expect(restored.sequences.map(({ name }) => name)).toEqual(['Idle', 'Walk', 'Jump']);
  expect(placedTransitions(restored)).toEqual(placedTransitions(smallGraph()));
});

test('an entry frame survives saving and export, and follows inserted and deleted frames (Tomb Editor 245)', () => {
  let project = smallGraph();
  const frames = () => {
    const [there, back] = exported(readProject(writeProject(project), 'a.manikin')).transitions;
    return [there.entry, back.exits];
  };
  const edit = (change) => {
    project = editSequence(project, 's2', change);
  };
  expect(frames()).toEqual([5, [6]]);
  edit((walk) => insertFrame(walk, 2));
  expect(frames()).toEqual([6, [7]]);
  edit((walk) => insertFrame(walk, 6));
  expect(frames()).toEqual([6, [8]]);
  edit((walk) => deleteFrames(walk, [0, 1]));
  expect(frames()).toEqual([4, [6]]);
  edit((walk) => deleteFrames(walk, [4, 5]));
  expect(frames()).toEqual([4, [4]]);
});

test('exits that a deletion brings together count once', () => {
  const project = editSequence(smallGraph(), 's1', (idle) => deleteFrames(idle, [1, 2]));
  expect(findTransition(project, 't1').exits).toEqual([1]);
});

test('transitions follow a rename', () => {
  expect(exported(renameSequence(smallGraph(), 's2', 'Stroll')).transitions[0]).toMatchObject({ to: 'Stroll' });
});

test('a new destination takes the entry along, and leaves other sequences alone', () => {
  const before = smallGraph();
  const after = changeTransition(before, 't1', { to: 's3' });
  expect(findTransition(after, 't1')).toMatchObject({ to: 's3', entry: 4, exits: [1, 3] });
  expect(after.sequences[1].marks).toEqual([{ frame: 6, kind: 'exit', transition: 't2' }]);
  expect(after.sequences[0]).toBe(before.sequences[0]);
});

test('an edit that changes nothing is no edit', () => {
  const project = smallGraph();
  expect(changeTransition(project, 't1', { exits: [1, 3], blend: 200 })).toBe(project);
  expect(setTransitionOrder(project, 't1', 3)).toBe(project);
  expect(placeNodes(project, {})).toBe(project);
  expect(setLayering(project, 's1', { parts: project.sequences[0].rig.bones.map((_, bone) => bone) })).toBe(project);
});

test('of two transitions from one frame, the earlier in the order is taken', () => {
  const both = addTransition(smallGraph(), { ...toJump, to: 's2', entry: 2 });
  const entryTaken = (project) => {
    const driver = new Driver(driverGraph(project, project.sequences));
    driver.request('Walk');
    return driver.transition.entry;
  };
  const swapped = setTransitionOrder(both, 't3', 0);
  expect([both, swapped, setTransitionOrder(swapped, 't3', 1)].map(entryTaken)).toEqual([5, 2, 5]);
});

test.each([
  [{ exits: [] }, 'at least one exit'],
  [{ exits: [4] }, '"Idle" has no frame 4'],
  [{ entry: -1 }, '"Jump" has no frame -1'],
  [{ blend: 32768 }, '32,767 ms'],
  [{ to: 's4' }, 'different rigs'],
  [{ to: 's9' }, 'a sequence at each end'],
])('a transition with %j is refused', (fields, message) => {
  const project = addSequences(smallGraph(), [fullyKeyed(CLASSIC_RIG, { frameCount: 2 })]);
  expect(() => addTransition(project, { ...toJump, ...fields })).toThrow(message);
});
