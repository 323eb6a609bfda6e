import { addSequences } from '@manikin/shared/edit/project';
import { writeProject } from '@manikin/shared/formats/project/write';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { expect, test } from 'vitest';
import { walkSample } from '../testing/classic/walk.ts';
import { strideSequence } from '../testing/exportFixtures.ts';
import { capturedFrom, walkAlong } from '../testing/madeUpWalks.ts';
import { workspace } from './testing/workspace.ts';

const projectOf = (...sequences) => writeProject(addSequences(EMPTY_PROJECT, sequences));
const json = (space, line) => JSON.parse(space.run(line).stdout);
/** The second figure of a pair that `fix` prints. */
const after = (stdout, name) => Number(new RegExp(`${name} \\S+ → (-?[\\d.]+)`).exec(stdout)[1]);

test('info and eval show a path that strafes, and one that turns', () => {
  const strafe = strideSequence({ name: 'walk', duration: 1000, speed: 0, sideways: -500 });
  const turn = strideSequence({ name: 'Turn', duration: 1000, speed: 0, turnRate: 16384 });
  const space = workspace({ 'p.manikin': projectOf(strafe, turn) });
  expect(space.run('info p.manikin').stdout).toMatch(/500 mm right\n.*90° left\n$/);
  expect(json(space, 'info p.manikin --json').map(({ path }) => path)).toMatchObject([
    { sideways: -500, turnRate: 0, keyed: false, move: { x: -500, z: 0, heading: 0 } },
    { sideways: 0, turnRate: 90, move: { x: 0, z: 0, heading: 90 } },
  ]);
  const [start, later] = json(space, 'eval p.manikin --sequence WALK --at 0,3000');
  expect([later.placement, later.bones]).toEqual([{ x: -1500, z: 0, heading: 0 }, start.bones]);
  expect(space.run('eval p.manikin --at 0').stderr).toContain('Pick one with --sequence');
});

test('--fps gives whole frames at the rate, and keeps the stride', () => {
  const space = workspace({ 'p.manikin': projectOf(strideSequence({ duration: 1010, speed: 1000 })) });
  space.run('convert p.manikin --fps 24 -o q.manikin');
  const { frameRate, sequences } = space.project('q.manikin');
  expect([frameRate, sequences[0]]).toMatchObject([24, { frameCount: 24, duration: 1000, speed: 1010 }]);
});

test.each([
  ['', false],
  [' --root-motion', true],
])('fix%s prints what check then finds in the BVH', (flag, holds) => {
  const space = workspace({ 'p.manikin': projectOf(walkSample()) });
  const { stdout, stderr } = space.run(`fix p.manikin -o w.bvh --fit-speed${flag}`);
  const [{ slip }] = json(space, 'check w.bvh --json');
  expect([after(stdout, 'slip'), slip < 20, stderr.includes('plays in place')]).toEqual([slip, holds, !holds]);
});

test('--fit-speed finds the direction of a walk that was given a wrong one', () => {
  const space = workspace({ 'p.manikin': projectOf({ ...walkSample(), speed: 800, sideways: 800 }) });
  expect(space.run('fix p.manikin -o q.manikin --fit-speed').stdout).toMatch(/direction 45 → 0°, turn 0 → 0°\/s/);
});

test('--loop cuts a lap from a capture, at whole frames, before the feet are locked', () => {
  const walk = walkAlong({});
  const space = workspace({ 'p.manikin': projectOf(capturedFrom(walk, { x: 1, z: 2, heading: 2 })) });
  const { stdout } = space.run('fix p.manikin -o q.manikin --lock-feet --loop');
  const [loop] = space.project('q.manikin').sequences;
  expect(loop.type).toBe('cycle');
  expect((loop.duration * 30) / 1000).toBeCloseTo(Math.round((loop.duration * 30) / 1000), 6);
  expect(after(stdout, 'speed') / walk.speed).toBeCloseTo(1, 1);
  expect(after(stdout, 'slip')).toBeLessThan(10);
});

test('every command reads a BVH in the units that it is given', () => {
  const space = workspace({ 'p.manikin': projectOf(walkSample()) });
  space.run('convert p.manikin -o w.bvh');
  for (const line of ['check w.bvh', 'build w.bvh -o out', 'fix w.bvh -o q.manikin --fit-speed']) {
    expect(space.run(`${line} --units FT --up y`).stderr).toContain('read as ft, with Y up');
  }
});

test("--in-place takes a capture's travel out of the hips, and --root-motion hands it to the game", () => {
  const walk = walkAlong({});
  const space = workspace({ 'p.manikin': projectOf({ ...capturedFrom(walk), name: 'Take' }) });
  const travel = (flag) => {
    space.run(`build p.manikin -o out${flag}`);
    const [start, end] = json(space, 'eval out/Take.clip --at 0,99999');
    const metres = [end.bones.pelvis[2] - start.bones.pelvis[2], end.rootMotion?.translation[2] ?? 0];
    return metres.map((each) => Math.abs(Math.round((10 * each) / ((3 * walk.duration * walk.speed) / 1e6))));
  };
  // In tenths of the whole distance: in the pose, and as root motion.
  expect(['', ' --in-place', ' --root-motion'].map(travel)).toEqual([
    [10, 0],
    [0, 0],
    [0, 10],
  ]);
  space.run('convert p.manikin -o w.bvh --in-place');
  expect(Math.abs(json(space, 'info w.bvh --json')[0].path.bodyMove.z)).toBeLessThan(100);
});
