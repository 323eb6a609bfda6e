import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toEuler } from './euler.ts';
import { createMatrices, rotationOf, transformPoint, writeTransform } from './matrix.ts';
import { angleBetween, fromAxisAngle, multiply, rotate } from './quaternion.ts';
import { roundHalfAway, wrap } from './scalar.ts';
import { distance, UNIT_VECTORS, ZERO } from './vector.ts';

const angle = fc.oneof(fc.double({ min: -9, max: 9, noNaN: true }), fc.constantFrom(Math.PI / 2, -Math.PI / 2));
const angles = fc.tuple(angle, angle, angle);
const orders = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
const compose = (order, turns) =>
  order.map((axis, at) => fromAxisAngle(UNIT_VECTORS[axis], turns[at])).reduce(multiply);

describe('rotations', () => {
  it('come back from Euler angles in all six orders, in gimbal lock too', () => {
    fc.assert(
      fc.property(orders, angles, (order, turns) => {
        const rotation = compose(order, turns);
        expect(angleBetween(compose(order, toEuler(rotation, order)), rotation)).toBeLessThan(1e-6);
      }),
    );
  });

  it('give the very angles that they are near, whole turns included', () => {
    fc.assert(
      fc.property(orders, angles, (order, turns) => {
        expect(distance(toEuler(compose(order, turns), order, turns), turns)).toBeLessThan(1e-5);
      }),
    );
  });

  it('act alike as matrices, and come back from scaled ones', () => {
    fc.assert(
      fc.property(angles, (turns) => {
        const rotation = compose([0, 1, 2], turns);
        const matrix = createMatrices(1);
        writeTransform(matrix, 0, { translation: ZERO, rotation, scale: [2, 3, 4] });
        expect(distance(transformPoint(matrix, 0, [1, 1, 1]), rotate(rotation, [2, 3, 4]))).toBeLessThan(1e-9);
        expect(angleBetween(rotationOf(matrix, 0), rotation)).toBeLessThan(1e-9);
      }),
    );
  });
});

it('rounds halves away from zero and wraps, with no negative zero', () => {
  expect([2.5, -2.5, -0.4, -0].map(roundHalfAway)).toEqual([3, -3, 0, 0]);
  expect([-1, -8, 9, -1e-20].map((value) => wrap(value, 8))).toEqual([7, 0, 1, 0]);
});
