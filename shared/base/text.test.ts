import { expect, it } from 'vitest';
import { createNamer } from './text.ts';

it('numbers a name that is taken in any letter case, skipping numbers that are taken too', () => {
  const wanted = ['walk', 'Run', 'walk', 'Walk 5', 'walk', 'WALK', 'Run'];
  expect(wanted.map(createNamer(['Walk', 'Walk 3']))).toEqual([
    'walk 2',
    'Run',
    'walk 4',
    'Walk 5',
    'walk 6',
    'WALK 7',
    'Run 2',
  ]);
});
