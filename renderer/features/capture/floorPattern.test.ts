import { placedPoint } from '@manikin/shared/base/math/placement';
import { placementAt } from '@manikin/shared/evaluate/path';
import { expect, it } from 'vitest';
import { strideSequence } from '../../../testing/exportFixtures.ts';
import { floorPattern } from './floorPattern.ts';

it.each([
  ['a walk', { speed: 1337 }],
  ['a strafe', { speed: -300, sideways: 900 }],
  ['a circle to the left', { speed: 1400, turnRate: 3000 }],
  ['a sidling circle to the right', { speed: 900, sideways: 700, turnRate: -2000 }],
  ['a turn on the spot', { speed: 0, turnRate: 9000 }],
  ['a creep', { speed: 20 }],
])('the floor under %s is the same after a lap, and holds still in the world', (_, travel) => {
  const sequence = strideSequence(travel);
  const { cellsAt, isLanes } = floorPattern(sequence, true, 0.5, 3);
  const under = (point, time, seenAt = time) => {
    const [x, , z] = placedPoint(placementAt(sequence, time), point);
    return cellsAt(x, z, seenAt);
  };
  for (const point of [
    [0.1, 0, 0],
    [1, 0, 2],
    [-2, 0, -1],
  ]) {
    const [start, end] = [0, sequence.duration].map((time) => under(point, time));
    expect(end[1]).toBeCloseTo(start[1], 6);
    if (isLanes) continue;
    const pairs = (end[0] - start[0]) / 2;
    expect(pairs).toBeCloseTo(Math.max(Math.round(pairs), 1), 6);
    expect(under(point, 0, 300)[0]).toBeCloseTo(start[0], 6);
  }
  expect(isLanes).toBe(Math.abs(travel.speed) < 100);
});
