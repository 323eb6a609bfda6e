import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { pathArguments } from './commandLine.ts';

test.each([
  [['manikin', '--no-sandbox', 'a.ROT', '/b'], false, ['/work/a.ROT', '/b']],
  [['electron', '--no-sandbox', '.', 'a.ROT'], true, ['/work/a.ROT']],
  [['electron', '.', '--', '-a.ROT'], true, ['/work/-a.ROT']],
  [['manikin'], false, []],
])('%j names its paths', (argv, runsAppFolder, paths) => {
  expect(pathArguments(argv, '/work', runsAppFolder)).toEqual(paths.map((path) => resolve('/work', path)));
});
