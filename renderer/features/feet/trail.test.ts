import { expect, test } from 'vitest';
import { Trail } from './trail.ts';

test('a step leaves one print, where the foot lay flat, and it stays when the foot slides or lifts', () => {
  const trail = new Trail(2);
  const centres = (...soles) => {
    for (const [z, heel, toe] of soles)
      trail.follow([
        [
          [0, heel, z],
          [0, toe, z + 0.2],
        ],
      ]);
    return trail.prints.map(({ centre }) => Number(centre[2].toFixed(3)));
  };
  expect(centres([0, 0.01, 0.01])).toEqual([]);
  expect(centres([0.9, 0, 0.08], [1, 0, 0], [1.3, 0, 0], [1.3, 0.01, 0.01], [1.3, 0, 0])).toEqual([1.1]);
  expect(centres([1.5, 0.1, 0.1], [2, 0, 0], [2.5, 0.1, 0.1], [3, 0, 0])).toEqual([3.1, 2.1]);
});
