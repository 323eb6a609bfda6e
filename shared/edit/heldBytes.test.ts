import { expect, test } from 'vitest';
import { fullyKeyed } from '../../testing/keyedSequences.ts';
import { EMPTY_PROJECT } from '../model/project/project.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { bytesHeldOnlyBy } from './heldBytes.ts';
import { record, redo, startHistory, undo } from './history.ts';
import { setValues } from './pose.ts';
import { addSequences, editSequence, removeSequence } from './project.ts';

test('an edit is charged for what it replaced, and not for what it shares', () => {
  const rig = { ...CLASSIC_RIG, id: 'heavy', look: { kind: 'model', model: { glb: new Uint8Array(1e7), nodes: [] } } };
  const take = fullyKeyed(rig, { frameCount: 3000 });
  const project = addSequences(EMPTY_PROJECT, [take, take, take]);
  const valueBytes = 4 * 3000 * rig.channels.length;
  const posed = editSequence(project, 's2', (each) => setValues(each, 9, new Map([[4, 77]])));
  expect(bytesHeldOnlyBy(project, posed)).toBeLessThan(4000);
  const other = fullyKeyed(rig, { frameCount: 3000 });
  const three = addSequences(EMPTY_PROJECT, [other, take, take]);
  expect(bytesHeldOnlyBy(three, removeSequence(three, 's1'))).toBeGreaterThan(valueBytes);
  expect(bytesHeldOnlyBy(three, removeSequence(three, 's1'))).toBeLessThan(4 * valueBytes);
  expect(bytesHeldOnlyBy(project, EMPTY_PROJECT)).toBeGreaterThan(1e7);
});

test('the oldest steps go first, and the latest always stays', () => {
  const state = (value, size = 10_000) => ({ data: new Uint8Array(size).fill(value) });
  const undoable = (history) => (history.past ? [history.past.state.data[0], ...undoable(undo(history))] : []);
  let history = startHistory(state(0));
  for (let value = 1; value <= 50; value++) history = redo(undo(record(history, 'Edit', state(value), 55_000)));
  expect(undoable(history)).toEqual([49, 48, 47, 46]);
  history = record(record(history, 'Edit', state(51, 1e6), 55_000), 'Edit', state(52), 55_000);
  expect(undoable(history)).toEqual([51]);
});
