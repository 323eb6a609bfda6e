import { expect, test } from 'vitest';
import { workspace } from './testing/workspace.ts';

const listed = (space, file) => JSON.parse(space.run(`info ${file} --json`).stdout);

test('gait makes one clip with its settings, for the human or as a .ROT', () => {
  const space = workspace();
  expect(space.run('gait -o walk.manikin').status).toBe(0);
  expect(space.run('gait --clip run --style Heavy --speed 50 --turn-rate 30 -o run.glb --root-motion').status).toBe(0);
  expect(space.run('gait -o WALK.ROT').status).toBe(0);
  const [[walk], [run], [rot]] = ['walk.manikin', 'run.glb', 'WALK.ROT'].map((file) => listed(space, file));
  expect([walk.name, run.name]).toEqual(['Walk', 'Run']);
  expect(run.speed / walk.speed).toBeCloseTo(1.7 / 1.3, 1);
  expect(run.path.turnRate).toBeCloseTo(30, 1);
  expect(rot.speed).toBeGreaterThan(1200);
  expect(space.run('check walk.manikin WALK.ROT --strict').status).toBe(0);
});

test('gait --set makes every clip', () => {
  const space = workspace();
  expect(space.run('gait --set -o set.manikin').status).toBe(0);
  expect(listed(space, 'set.manikin')).toHaveLength(31);
});

test.each([
  ['gait --lean 90 -o a.glb', 2, 'Give from -10 to 25'],
  ['gait --set -o a.bvh', 2, 'Add "--to bvh"'],
  ['gait --clip Gallop -o a.glb', 1, 'no gait named "Gallop"'],
  ['gait --upper-body Aim -o a.glb', 1, 'no kept pose named "Aim"'],
])('%s is refused', (line, status, message) => {
  expect(workspace().run(line)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});
