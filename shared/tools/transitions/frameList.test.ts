import { expect, test } from 'vitest';
import { formatFrames, parseFrames } from './frameList.ts';

test.each(['0-2, 7', ' 7;0 – 2 ', '0 1 2 7 7', '7-2', '7,0..2,'])('"%s" is frames 0, 1, 2 and 7', (text) => {
  expect(parseFrames(text, 8)).toEqual([0, 1, 2, 7]);
  expect(formatFrames(parseFrames(text, 8))).toBe('0-2, 7');
});

test('"All" is every frame', () => {
  expect(parseFrames('All', 3)).toEqual([0, 1, 2]);
});

test.each([
  ['1.5', '"1.5" is not a frame'],
  ['-1', '"-1" is not a frame'],
  ['0-99999999999', 'no frame 99999999999: the last is 7'],
])('"%s" is refused', (text, message) => {
  expect(() => parseFrames(text, 8)).toThrow(message);
});
