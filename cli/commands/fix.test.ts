import { writeProject } from '@manikin/shared/formats/project/write';
import { describe, expect, test } from 'vitest';
import { everythingProject } from '../../testing/everythingProject.ts';
import { madeUpRot } from '../../testing/madeUpRot.ts';
import { lacksReferenceData, referenceBytes } from '../../testing/referenceData.ts';
import { workspace } from '../testing/workspace.ts';

describe.skipIf(lacksReferenceData())('a real walk', () => {
  const withWalk = () => workspace({ 'WALK.ROT': referenceBytes('rot', 'WALK.ROT') });

  test('check finds its slip, and finds none after --lock-feet', () => {
    const space = withWalk();
    expect(space.run('check WALK.ROT')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/frame \d+, \w+: .* mm/),
    });
    expect(space.run('check WALK.ROT --strict').status).toBe(1);
    expect(space.run('fix WALK.ROT -o FIXED.ROT --lock-feet').stdout).toMatch(/slip [\d.]+ → [\d.]+ mm/);

    const [before, after] = JSON.parse(space.run('check WALK.ROT FIXED.ROT --json').stdout);
    expect(before.slip).toBeGreaterThan(50);
    expect(before.problems.map(({ kind }) => kind)).toContain('slip');
    expect(after.slip).toBeLessThan(10);
    expect(after.sink).toBeLessThan(5);
    expect(after.problems.map(({ kind }) => kind)).not.toContain('slip');
  });

  test('--fit-speed changes the speed alone', () => {
    const space = withWalk();
    const [header, speed] = /^\w+ \d+ \d+ (\d+)/.exec(space.text('WALK.ROT'));
    space.write('STILL.ROT', space.text('WALK.ROT').replace(header, header.replace(/\d+$/, '0')));
    space.run('fix STILL.ROT -o FIXED.ROT --fit-speed');
    const [fittedHeader, fitted] = /^\w+ \d+ \d+ (\d+)/.exec(space.text('FIXED.ROT'));
    expect(Math.abs(fitted / speed - 1)).toBeLessThan(0.12);
    expect(space.text('FIXED.ROT').replace(fittedHeader, header)).toBe(space.text('WALK.ROT'));
  });
});

test('a sequence with no legs can be checked, but not fixed', () => {
  const space = workspace({ 'R.ROT': madeUpRot('II 2 90', 29) });
  expect(JSON.parse(space.run('check R.ROT --json').stdout)).toMatchObject([{ name: 'R', slip: null }]);
  expect(space.run('fix R.ROT -o S.ROT --lock-feet')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('leg'),
  });
  expect(space.list()).toEqual(['R.ROT']);
});

test("check lists the graph's problems too", () => {
  const { stdout } = workspace({ 'p.manikin': writeProject(everythingProject()) }).run('check p.manikin --json');
  expect(JSON.parse(stdout)[0].problems.map(({ kind }) => kind)).toContain('partsDiffer');
});
