import { expect, it } from 'vitest';
import { parseNumber } from './parseNumber.ts';

it('reads numbers as people type them', () => {
  const typed = ['12', ' -12,5 ', '+.5', '−3.', '45°', '1 200 mm/s'];
  expect(typed.map((text) => parseNumber(text))).toEqual([12, -12.5, 0.5, -3, 45, 1200]);
});

it('refuses what is not one number', () => {
  expect(['', 'abc', '1.2.3', '1,200.5', '1e3', '--1', 'Infinity'].map((text) => parseNumber(text))).toEqual(
    Array(7).fill(null),
  );
});

it('takes a separator before three digits for thousands only where numbers are whole', () => {
  expect(['1,200 mm/s', '-1.200', '1,200,000', '0,500', '12,5'].map((text) => parseNumber(text, true))).toEqual([
    1200, -1200, 1200000, 0.5, 12.5,
  ]);
  expect(parseNumber('1,200')).toBe(1.2);
});
