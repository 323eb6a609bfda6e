import { join } from 'node:path';
import { expect, test } from 'vitest';
import { faultsOf, importsUnder } from './layers.js';

const faults = (...pairs) => faultsOf(pairs.map(([from, to]) => ({ from, to })));

test('a layer imports only those before it', () => {
  expect(faults(['shared/edit/a.ts', 'shared/model/rig/b.ts'])).toEqual([]);
  expect(faults(['shared/model/rig/b.ts', 'shared/edit/a.ts'])[0]).toMatch(/model may not import edit/);
  expect(faults(['shared/misc/b.ts', 'shared/base/a.ts'])[0]).toMatch(/not a layer/);
});

test('a feature keeps its insides to itself', () => {
  expect(faults(['renderer/features/a/x.ts', 'renderer/features/b/index.ts'])).toEqual([]);
  expect(faults(['renderer/features/a/x.ts', 'renderer/features/b/state.ts'])[0]).toMatch(/index.ts is public/);
});

test('folders make no cycle, though their files may not', () => {
  const there = ['shared/tools/a/x.ts', 'shared/tools/b/y.ts'];
  expect(faults(there)).toEqual([]);
  expect(faults(there, ['shared/tools/b/z.ts', 'shared/tools/a/w.ts'])).toHaveLength(2);
  expect(faults(there, ['shared/tools/b/deep/z.ts', 'shared/tools/a/w.ts'])).toHaveLength(2);
});

test('imports of types count', () => {
  const typesOnly = { from: 'shared/base/math/placement.ts', to: 'shared/base/math/vector.ts' };
  expect(importsUnder(join(import.meta.dirname, '..'))).toContainEqual(typesOnly);
});
