import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';

test('damaged files open or are refused with their place, within the caps on time and memory', () => {
  const run = ['--max-old-space-size=512', '--import', 'tsx', join(import.meta.dirname, 'run.ts'), '--cases', '400'];
  const { status, stdout, stderr } = spawnSync(process.execPath, run, { encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  // Damage that is always refused, or never, would test little.
  expect(stdout.match(/^\w+(?=: [1-9]\d* opened, [1-9]\d* refused, 0 failed)/gm)).toEqual([
    'rot',
    'bvh',
    'fbx',
    'binaryFbx',
    'manikin',
    'skeleton',
    'clip',
  ]);
});
