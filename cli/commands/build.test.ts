import { distance } from '@manikin/shared/base/math/vector';
import { writeProject } from '@manikin/shared/formats/project/write';
import { readRot } from '@manikin/shared/formats/rot/read';
import { sequenceFromRot } from '@manikin/shared/formats/rot/toSequence';
import { openClip } from '@manikin/shared/index';
import { expect, test } from 'vitest';
import { everythingProject } from '../../testing/everythingProject.ts';
import { madeUpRot } from '../../testing/madeUpRot.ts';
import { smoothOrigins } from '../../testing/playExports.ts';
import { workspace } from '../testing/workspace.ts';

const FILES = { 'A.ROT': madeUpRot('HC 3 900 1200'), 'B.ROT': madeUpRot('HI 2 500 0') };

test.each(['', ' --compress'])('a clip plays within 5 mm of the smooth pose, past its end too%s', (flag) => {
  const space = workspace(FILES);
  const { stdout } = space.run(`build A.ROT B.ROT -o hero${flag}`);
  expect(space.list('hero')).toEqual(['A.clip', 'B.clip', 'hero.graph.json', 'hero.skeleton']);
  expect(stdout).toMatch(new RegExp(`A.clip +${space.bytes('hero/A.clip').length} bytes +[\\d.]+ Hz +[0-4]\\.\\d+ mm`));
  expect(openClip(space.bytes('hero/A.clip')).compressed).toBe(flag !== '');

  for (const [name, times] of Object.entries({ A: [0, 123, 200], B: [0, 123, 500] })) {
    const sequence = sequenceFromRot(readRot(space.bytes(`${name}.ROT`), name), name);
    const samples = JSON.parse(space.run(`eval hero/${name}.clip --at 0,123,2000`).stdout);
    expect(samples.map((sample) => Object.keys(sample).join())).toEqual(Array(3).fill('elapsed,bones'));
    for (const [at, time] of times.entries()) {
      for (const [bone, origin] of smoothOrigins(sequence, time).entries()) {
        expect(distance(samples[at].bones[sequence.rig.bones[bone].name], origin)).toBeLessThan(0.005);
      }
    }
  }
});

test('--rate is used, and --root-motion keeps the travel apart from the pose', () => {
  const space = workspace(FILES);
  space.run('build A.ROT -o out --rate 50 --root-motion');
  expect(openClip(space.bytes('out/A.clip')).rate).toBe(50);
  const [start, later] = JSON.parse(space.run('eval out/A.clip --at 0,1800').stdout);
  expect(later.rootMotion.translation[2]).toBeCloseTo(1.2 * 1.8, 3);
  expect(distance(start.bones.head, later.bones.head)).toBeLessThan(1e-4);
});

test('a sequence that cannot be built does not stop the rest', () => {
  const space = workspace({ ...FILES, 'R.ROT': madeUpRot('II 2 90', 29) });
  expect(space.run('build R.ROT A.ROT -o out')).toMatchObject({ status: 1, stderr: expect.stringContaining('"R"') });
  expect(space.list('out')).toEqual(['A.clip', 'out.graph.json', 'out.skeleton']);
});

test("a project's transitions go beside its clips, and beside its GLB", () => {
  const project = everythingProject();
  const space = workspace({ 'p.manikin': writeProject({ ...project, sequences: project.sequences.slice(0, 2) }) });
  expect(space.run('build p.manikin -o out').status).toBe(0);
  expect(space.run('convert p.manikin -o out/q.glb').status).toBe(0);
  expect(space.text('out/p.graph.json')).toMatch(/p\.skeleton.*"blend": ?0\.15/s);
  expect(space.text('out/q.glb.graph.json')).toMatch(/q\.glb.*"blend": ?0\.15/s);
});

test('eval picks the matching skeleton, and refuses a damaged or orphaned clip', () => {
  const space = workspace(FILES);
  space.run('build A.ROT -o out');
  space.run('convert A.ROT --rig full -o 0.manikin');
  space.run('build 0.manikin -o other');
  space.write('out/0.skeleton', space.bytes('other/0.skeleton'));
  expect(space.run('eval out/A.clip --at 0').status).toBe(0);

  space.write('other/B.clip', space.bytes('out/A.clip'));
  const orphan = space.run('eval other/B.clip --at 0');
  expect(orphan).toMatchObject({ status: 1, stderr: expect.stringContaining('0.skeleton is another skeleton') });
  space.write('out/A.clip', space.bytes('out/A.clip').with(1, 0));
  expect(space.run('eval out/A.clip --at 0')).toMatchObject({ status: 1, stderr: expect.stringContaining('byte 1') });
});
