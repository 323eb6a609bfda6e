import { expect, test } from 'vitest';
import { MAX_POINTS, TravelledPath } from './path.ts';

test('a path starts in the middle of the floor, facing forward, wherever the driver is', () => {
  const path = new TravelledPath();
  path.restart({ x: 5, z: 5, heading: Math.PI / 2 });
  path.extend({ x: 7, z: 5, heading: Math.PI / 2 });
  expect(path.place).toEqual({ x: expect.closeTo(0), z: expect.closeTo(2), heading: 0 });
});

test('a long drive keeps the latest stretch of its path', () => {
  const path = new TravelledPath();
  for (let z = 1; z <= 3 * MAX_POINTS; z++) path.extend({ x: 0, z, heading: 0 });
  const along = path.points.filter((_, index) => index % 3 === 2).slice(0, path.count - 1);
  expect(along.length).toBeGreaterThanOrEqual(MAX_POINTS / 2);
  expect(along.every((z, index) => z === 3 * MAX_POINTS - along.length + 1 + index)).toBe(true);
});
