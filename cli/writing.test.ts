import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { addSequences } from '@manikin/shared/edit/project';
import { writeProject } from '@manikin/shared/formats/project/write';
import { openClip, openSkeleton } from '@manikin/shared/index';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import { retarget } from '@manikin/shared/tools/retarget/retarget';
import { describe, expect, test } from 'vitest';
import { everythingProject } from '../testing/everythingProject.ts';
import { strideSequence } from '../testing/exportFixtures.ts';
import { madeUpRot } from '../testing/madeUpRot.ts';
import { BUILT_COMMAND, workspace } from './testing/workspace.ts';

const A = madeUpRot('HC 3 900 1200');
const projectOf = (...sequences) => writeProject(addSequences(EMPTY_PROJECT, sequences));
const contents = (space, folder) => space.list(folder).map((name) => [name, space.bytes(join(folder, name))]);

describe('no source is destroyed', () => {
  test('a .ROT or a project keeps its old contents, however often it is replaced', () => {
    const space = workspace({ 'A.ROT': A, 'A.ROT.bak': 'from last year', 'p.manikin': 'my work' });
    for (const _ of [1, 2]) space.run('convert A.ROT -o A.ROT --manedit-rounding');
    expect([space.text('A.ROT.bak'), space.text('A.ROT.bak2')]).toEqual(['from last year', A]);
    expect(space.run('convert A.ROT -o p.manikin').stderr).toContain('kept in p.manikin.bak');
    expect(space.text('p.manikin.bak')).toBe('my work');
  });

  test('an input or a rig keeps its old contents by any route, and a plain export leaves no backup', () => {
    const space = workspace({ 'hero.ROT': A, 'B.ROT': madeUpRot('HI 2 500 0') });
    for (const name of ['hero', 'B']) space.run(`convert ${name}.ROT -o hero.glb`);
    expect(space.list()).toEqual(['B.ROT', 'hero.ROT', 'hero.glb']);
    const model = space.bytes('hero.glb');
    space.run('convert hero.ROT --rig hero.glb --to glb -o .');
    expect([space.bytes('hero.glb'), space.list()]).toEqual([model, expect.arrayContaining(['hero 2.glb'])]);
    symlinkSync('hero.glb', join(space.folder, 'link.glb'));
    space.run('convert hero.ROT --rig link.glb -o hero.glb');
    expect(space.bytes('hero.glb.bak')).toEqual(model);
  });

  test('captures converted into their own folder are kept', () => {
    const space = workspace({ 'A.ROT': A });
    space.run('convert A.ROT -o takes/a.bvh');
    const capture = space.text('takes/a.bvh').replace('HIERARCHY', 'HIERARCHY  ');
    space.write('takes/a.bvh', capture);
    space.run('convert takes --to bvh -o takes');
    expect(space.text('takes/a.bvh.bak')).toBe(capture);
  });
});

test('a GLB that has lost its transitions loses its graph file', () => {
  const project = everythingProject();
  const space = workspace({ 'p.manikin': writeProject({ ...project, sequences: project.sequences.slice(0, 2) }) });
  space.run('convert p.manikin -o out/q.glb');
  expect(space.list('out')).toEqual(['q.glb', 'q.glb.graph.json']);
  space.run('convert p.manikin -o out/q.glb --sequence Walk');
  expect(space.list('out')).toEqual(['q.glb']);
});

describe('two characters in one folder', () => {
  const walk = strideSequence({ name: 'Walk' });

  test.each([
    ['another rig', retarget(walk, FULL_RIG)],
    ['the same rig', { ...walk, duration: 500 }],
  ])("the second, on %s, leaves the first's clips alone and keeps its own names", (_, other) => {
    const space = workspace({ 'one.manikin': projectOf(walk), 'two.manikin': projectOf(other) });
    space.run('build one.manikin -o out');
    const first = contents(space, 'out');
    expect(space.run('build two.manikin -o out').stderr).toContain('written as "two Walk.clip"');
    const both = contents(space, 'out');
    expect(both).toEqual(expect.arrayContaining(first));
    const { skeleton, sequences } = JSON.parse(space.text('out/two.graph.json'));
    const clip = openClip(space.bytes(`out/${sequences[0].clip}`));
    expect(clip.fits(openSkeleton(space.bytes(`out/${skeleton}`)))).toBe(true);
    for (const name of ['one', 'two']) space.run(`build ${name}.manikin -o out`);
    expect(contents(space, 'out')).toEqual(both);
  });

  test("a loose file replaces its own clip, and a skeleton named after the folder is not another's to take", () => {
    const [c, d] = ['C', 'D'].map((name) => projectOf({ ...retarget(walk, FULL_RIG), name }));
    const space = workspace({ 'A.ROT': A, 'B.ROT': A, 'c.manikin': c, 'd.manikin': d });
    for (const inputs of ['A.ROT B.ROT', 'A.ROT', 'c.manikin d.manikin']) space.run(`build ${inputs} -o out`);
    expect(space.list('out').filter((name) => !name.endsWith('.json'))).toEqual([
      'A.clip',
      'A.skeleton',
      'B.clip',
      'C.clip',
      'D.clip',
      'out 2.skeleton',
      'out.skeleton',
    ]);
  });
});

describe.skipIf(process.platform === 'win32')('Ctrl+C', () => {
  const start = (space, line) => spawn(process.execPath, [BUILT_COMMAND, ...line.split(' ')], { cwd: space.folder });

  test('ends long work that has written a file already, and writes no more', async () => {
    const long = Array.from({ length: 100 }, () => strideSequence({ duration: 3_000_000 }));
    const space = workspace({ 'A.ROT': A, 'long.manikin': projectOf(...long) });
    const child = start(space, 'convert A.ROT long.manikin --to glb -o out');
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    expect([await once(child, 'exit'), space.list('out')]).toEqual([[null, 'SIGINT'], ['A.glb']]);
  });

  test('while a build is being written leaves the old one whole', async () => {
    const many = Array.from({ length: 200 }, () => strideSequence({ duration: 100 }));
    const space = workspace({ 'p.manikin': projectOf(...many), 'out/p.skeleton': 'old', 'out/Stride.clip': 'old' });
    const before = contents(space, 'out');
    const watcher = watch(join(space.folder, 'out'));
    const child = start(space, 'build p.manikin -o out --rate 10');
    await once(watcher, 'change');
    child.kill('SIGINT');
    watcher.close();
    expect([await once(child, 'exit'), contents(space, 'out')]).toEqual([[null, 'SIGINT'], before]);
  });
});
