import { expect, test } from 'vitest';
import { fullyKeyed, keyValues, linkedCycle } from '../../testing/keyedSequences.ts';
import { range } from '../base/math/scalar.ts';
import { sampleFrame } from '../evaluate/sample.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { selectKeys } from './keySelection.ts';
import { deleteKeys } from './keys.ts';
import { linkedPairs, linkHolds, setLinked, setLinkOffset } from './link.ts';
import { setValues } from './pose.ts';
import { applyEdit } from './project.ts';
import { setType } from './properties.ts';
import { subdivide } from './resample.ts';

const cycle = linkedCycle();
const { left, right } = linkedPairs(cycle).find(({ sign }) => sign < 0)!;

test('left(t) mirrors right(t + half), at t = 0 too (Blockbench 2320)', () => {
  const sparse = applyEdit(cycle, (s) => deleteKeys(s, selectKeys([right], 3, 5)));
  for (const frame of range(33).map((step) => step / 4)) {
    const [now, later] = [sampleFrame(sparse, frame), sampleFrame(sparse, frame + 4)];
    for (const pair of linkedPairs(sparse)) expect(now[pair.left]).toBeCloseTo(pair.sign * later[pair.right], 9);
  }
  expect(linkedPairs(sparse)).toHaveLength(10);
});

test('a split cycle of 7 frames offers 14, and rounds nothing (Blockbench 2151)', () => {
  const odd = fullyKeyed(CLASSIC_RIG, { frameCount: 7 });
  expect(() => setType(odd, 'split')).toThrow('Subdivide these 7 to 14');
  expect(setType(subdivide(odd, 2), 'split')).toMatchObject({ frameCount: 14, duration: 350, link: { offset: 7 } });
});

test('either side can be edited, and the right leads when both are', () => {
  expect(
    keyValues(
      applyEdit(cycle, (s) => setValues(s, 6, new Map([[left, 99]]))),
      right,
    )[2],
  ).toBe(-99);
  const both = applyEdit(cycle, (s) => setValues(setValues(s, 6, new Map([[left, 99]])), 2, new Map([[right, 5]])));
  expect(keyValues(both, left)[6]).toBe(-5);
});

test('arms and legs link separately, from the side asked for', () => {
  const free = fullyKeyed(CLASSIC_RIG, { type: 'split', frameCount: 8 });
  const arms = applyEdit(free, (s) => setLinked(s, 'arm', true, 'left'));
  expect(arms.tracks[left]).toBe(free.tracks[left]);
  expect([linkHolds(arms, 'arm'), linkHolds(arms, 'leg')]).toEqual([true, false]);
});

test('a new offset moves the left side', () => {
  const shifted = applyEdit(cycle, (s) => setLinkOffset(s, 1));
  expect(shifted.tracks[right]).toBe(cycle.tracks[right]);
  expect(keyValues(shifted, left)[0]).toBe(-keyValues(cycle, right)[1]);
});
