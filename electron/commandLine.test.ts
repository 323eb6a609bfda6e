import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { pathArguments } from './commandLine.ts';

test.each([
  [['manikin', '--no-sandbox', 'a.ROT', '/b'], false, ['/poses/a.ROT', '/b']],
  [['electron', '--no-sandbox', '.', 'a.ROT'], true, ['/poses/a.ROT']],
  [['electron', '.', '--', '-a.ROT'], true, ['/poses/-a.ROT']],
  [['manikin'], false, []],
])('%j names its paths', (argv, runsAppFolder, paths) => {
  expect(pathArguments(argv, '/poses', runsAppFolder)).toEqual(paths.map((path) => resolve('/poses', path)));
});
