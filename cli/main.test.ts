import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { version } from '../package.json';
import { madeUpRot } from '../testing/madeUpRot.ts';
import { lacksReferenceData, referenceBytes, referencePath } from '../testing/referenceData.ts';
import { BUILT_COMMAND, workspace } from './testing/workspace.ts';

test.each(['', 'info ', 'eval ', 'convert ', 'build ', 'check ', 'fix '])('%s--help', (command) => {
  const { status, stdout } = workspace().run(`${command}--help`);
  expect([status, stdout]).toEqual([0, expect.stringContaining(`Usage: manikin ${command}`)]);
});

test('--version', () => {
  expect(workspace().run('--version').stdout).toBe(`${version}\n`);
});

test.each([
  ['covnert A.ROT', 'neither a command nor a file'],
  ['info', 'missing required argument'],
  ['info A.ROT --jsn', 'unknown option'],
  ['eval A.ROT', '--at'],
  ['eval A.ROT --at 5,soon', 'milliseconds from 0'],
  ['eval A.ROT --at 1.5', 'whole milliseconds'],
  ['convert A.ROT', '--output'],
  ['convert A.ROT -o a.dae', 'must end in'],
  ['convert A.ROT -o out --to dae', '--to takes'],
  ['convert A.ROT A.ROT -o B.ROT', '--to rot'],
  ['convert A.ROT -o a.glb --manedit-rounding', 'is for .ROT'],
  ['convert A.ROT -o a.glb --rig robot', '--rig takes'],
  ['build A.ROT -o out --rate 0', 'Give a rate'],
  ['fix A.ROT -o B.ROT', 'Say what to fix'],
  ['build A.ROT -o out --in-place --root-motion', 'cannot be used with'],
  ['fix A.ROT -o B.ROT --loop --in-place', '--in-place is for .glb, .fbx, .vrm and .bvh'],
])('bad usage exits with 2 and writes nothing: %s', (line, message) => {
  const space = workspace({ 'A.ROT': madeUpRot() });
  expect(space.run(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(space.list()).toEqual(['A.ROT']);
});

test.each([
  'info BAD.ROT',
  'eval BAD.ROT --at 0',
  'convert BAD.ROT -o out/a.glb',
  'convert BAD.ROT --to rot -o out',
  'build BAD.ROT -o out',
  'check BAD.ROT',
  'fix BAD.ROT -o B.ROT --fit-speed',
])('bad input exits with 1 and writes nothing: %s', (line) => {
  const space = workspace({ 'BAD.ROT': madeUpRot().replace('1038', 'knee') });
  const stderr = 'error: BAD.ROT, line 3: "knee" is not a whole number.\n';
  expect(space.run(line)).toMatchObject({ status: 1, stdout: '', stderr });
  expect(space.list()).toEqual(['BAD.ROT']);
});

test('a reader that leaves early does not cut the work short', async () => {
  const space = workspace({ 'A.ROT': madeUpRot(), 'B.ROT': madeUpRot(), 'C.ROT': madeUpRot() });
  const child = spawn(process.execPath, [BUILT_COMMAND, 'convert', '.', '--to', 'rot', '-o', 'out'], {
    cwd: space.folder,
  });
  child.stdout.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(space.list('out')).toHaveLength(3);
});

test.skipIf(!existsSync('/dev/full'))('a result that cannot be printed is one plain error', async () => {
  const { folder: cwd } = workspace({ 'A.ROT': madeUpRot(), 'B.ROT': madeUpRot() });
  const command = [BUILT_COMMAND, 'info', '.'];
  const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
  expect(spawnSync(process.execPath, command, { cwd, stdio, encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: 'error: the output cannot be written: the disk is full.\n',
  });
  const child = spawn(process.execPath, command, { cwd });
  child.stdout.destroy();
  const [said, exit] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([said.join(''), exit[0]]).toEqual(['error: the output cannot be written: its reader has gone.\n', 1]);
});

test.each([
  ['21.7.3', 1],
  ['22.11.0', 1],
  ['20.18.3', 1],
  ['20.19.0', 0],
  ['22.12.0', 0],
])('on Node %s the command exits with %i', (node, status) => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${node}'})`;
  const result = spawnSync(process.execPath, ['--import', pretend, BUILT_COMMAND, '--version'], { encoding: 'utf8' });
  expect([result.status, result.stderr.includes(`This is Node ${node}`)]).toEqual([status, status === 1]);
});

describe('info', () => {
  const files = { 'a/1.rot': 'junk', 'a/2.ROT': madeUpRot('GI 2 500 40 3', 26), 'a/notes.txt': 'ignored' };

  test('a bad file in a folder does not stop the rest, and standard output holds JSON alone', () => {
    const { status, stdout, stderr } = workspace(files).run('info a missing.ROT --json');
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject([
      { name: '2', format: 'rot', dialect: 'G', type: 'once', frames: 2, duration: 500, speed: 40, keys: 54 },
    ]);
    expect(stderr).toMatch(/^error: a.1.rot, line 1: .*\nerror: missing.ROT: .*no such file.*\n$/);
  });

  test('prints a table', () => {
    expect(workspace(files).run('info a/2.ROT').stdout).toMatch(
      /\na\/2.ROT +ROT G +2 +once +2 +500 +40 +Classic figure +20 mm forward.*\n$/,
    );
  });

  test("a name cannot send commands to the user's terminal", () => {
    const space = workspace({ 'A.ROT': madeUpRot() });
    space.run('convert A.ROT -o a.manikin');
    space.write('a.manikin', space.text('a.manikin').replace('"name": "A"', '"name": "A\\u001b[2J"'));
    expect(space.run('info a.manikin').stdout).toContain('A\ufffd[2J');
  });
});

describe('eval', () => {
  test.skipIf(lacksReferenceData()).each(['WALK', 'DIE_N'])("%s gives MANEDIT's numbers", (name) => {
    const expected = JSON.parse(new TextDecoder().decode(referenceBytes('rot', `${name}.expected.json`)));
    const times = expected.map(({ elapsed }) => elapsed).join();
    const { stdout } = workspace().run(`eval --at ${times}`, referencePath('rot', `${name}.ROT`));
    expect(JSON.parse(stdout).map(({ placement, ...released }) => released)).toEqual(expected);
  });

  test('a raw file has no figure', () => {
    const { status, stderr } = workspace({ 'R.ROT': madeUpRot('II 2 90', 29) }).run('eval R.ROT --at 0');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/R.ROT: .*no figure/)]);
  });
});
