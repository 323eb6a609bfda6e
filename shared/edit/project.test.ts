import { expect, it } from 'vitest';
import { LIMITS } from '../base/limits.ts';
import { EMPTY_PROJECT } from '../model/project/project.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { createSequence } from '../model/sequence/create.ts';
import { addSequences } from './project.ts';

const named = (name, rig = CLASSIC_RIG) => createSequence(rig, { name, type: 'once', frameCount: 1, duration: 0 });

it('gives added sequences ids and names of their own, which letter case may tell apart', () => {
  const project = addSequences(
    addSequences(EMPTY_PROJECT, [named('Walk 2')]),
    ['Walk', 'WALK', 'Walk'].map((name) => named(name)),
  );
  expect(project.sequences.map(({ id, name }) => `${id} ${name}`)).toEqual([
    's1 Walk 2',
    's2 Walk',
    's3 WALK',
    's4 Walk 3',
  ]);
});

it('puts a sequence from a worker back on the built-in rig itself', () => {
  const project = addSequences(EMPTY_PROJECT, [named('Walk', structuredClone(CLASSIC_RIG))]);
  expect(project.sequences[0].rig).toBe(CLASSIC_RIG);
  expect(project.rigs).toEqual([]);
});

it('holds as many sequences as the limit, and refuses one more', () => {
  const full = addSequences(EMPTY_PROJECT, Array(LIMITS.sequences).fill(named('Take')));
  expect(full.sequences.at(-1)).toMatchObject({ id: 's5000', name: 'Take 5000' });
  expect(() => addSequences(full, [named('More')])).toThrow(/at most 5,000 sequences/);
});
