import { expect, it } from 'vitest';
import { createNamer } from './text.ts';

it('numbers a name that is taken, skipping numbers that are taken too, and keeps one that differs by case', () => {
  const wanted = ['Walk', 'Run', 'Walk', 'Walk 5', 'Walk', 'WALK', 'Run'];
  expect(wanted.map(createNamer(['Walk', 'Walk 3']))).toEqual([
    'Walk 2',
    'Run',
    'Walk 4',
    'Walk 5',
    'Walk 6',
    'WALK',
    'Run 2',
  ]);
});
