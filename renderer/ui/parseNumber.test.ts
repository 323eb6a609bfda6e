import { expect, it } from 'vitest';
import { parseNumber } from './parseNumber.ts';

it('reads numbers as people type them', () => {
  const typed = ['12', ' -12,5 ', '+.5', '−3.', '45°', '1 200 mm/s'];
  expect(typed.map(parseNumber)).toEqual([12, -12.5, 0.5, -3, 45, 1200]);
});

it('refuses what is not one number', () => {
  expect(['', 'abc', '1.2.3', '1,200.5', '1e3', '--1', 'Infinity'].map(parseNumber)).toEqual(Array(7).fill(null));
});
