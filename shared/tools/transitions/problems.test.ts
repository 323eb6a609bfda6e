import { expect, test } from 'vitest';
import { smallGraph } from '../../../testing/smallGraph.ts';
import { removeTransitions } from '../../edit/project.ts';
import { addTransition, setLayering } from './edit.ts';
import { findGraphProblems } from './problems.ts';

const found = (project) => findGraphProblems(project).map(({ kind, sequenceId, frame }) => [kind, sequenceId, frame]);
const connect = (project, from, to, exit) =>
  addTransition(project, { from, to, exits: [exit], entry: 0, blend: 100, movement: null });

test('a project with no transitions has no problems with them', () => {
  expect(found(removeTransitions(smallGraph(), ['t1', 't2']))).toEqual([]);
});

test('a sequence is unreachable even if it leads somewhere, or to itself', () => {
  expect(found(connect(connect(smallGraph(), 's3', 's1', 4), 's3', 's3', 0))).toEqual([['unreachable', 's3', 0]]);
});

test('a dead end lasts until there is a way out from the last frame', () => {
  const entered = connect(smallGraph(), 's1', 's3', 0);
  expect(found(connect(entered, 's3', 's3', 4))).toEqual([['deadEnd', 's3', 0]]);
  expect(found(connect(entered, 's3', 's1', 2))).toEqual([['deadEnd', 's3', 4]]);
  expect(found(connect(entered, 's3', 's1', 4))).toEqual([]);
});

test('a layer needs no transitions, and one into it is reported', () => {
  const layered = setLayering(smallGraph(), 's3', { parts: [2] });
  expect(found(layered)).toEqual([]);
  expect(found(connect(layered, 's1', 's3', 2))).toEqual([['partsDiffer', 's1', 2]]);
});
