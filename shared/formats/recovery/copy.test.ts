import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { everythingProject } from '../../../testing/everythingProject.ts';
import { releasedRecovery } from '../../../testing/releasedRecovery.ts';
import { finish } from '../../base/steps.ts';
import { readProject } from '../project/read.ts';
import { ProjectWriter } from '../project/write.ts';
import { readCopy, writeCopy } from './copy.ts';

const FILES = { projectFile: null, isRestSaved: false, savedSequences: [], rotFiles: [], selected: null };
const VERSION_1 = readFileSync(new URL('../project/version1.manikin', import.meta.url));

const kept = (pieces) => {
  const { index, parts } = writeCopy(pieces, FILES, { unsavedNames: [] });
  return { index, parts: Object.fromEntries(parts) };
};
const read = ({ index, parts }) => finish(readCopy(index, parts));
const current = () => kept(finish(new ProjectWriter().pieces(everythingProject())));

test('every field of the document comes back', () => {
  expect(read(current())).toEqual({ project: everythingProject(), files: FILES });
});

test("a copy of an older project goes through the project's migrations", () => {
  expect(read(kept([VERSION_1])).project).toEqual(readProject(VERSION_1, ''));
});

test('a copy of the first release holds what its project file would', () => {
  const { project, files } = read(releasedRecovery());
  // That release's copies dropped the sign of a zero.
  const saved = readProject(Buffer.from(VERSION_1.toString().replace('-0,', '0,')), '');
  expect({ ...project, sequences: project.sequences.slice(0, 5), lastIds: saved.lastIds }).toEqual({
    ...saved,
    sequences: saved.sequences.with(0, { ...saved.sequences[0], speed: 1300 }),
  });
  expect(project.sequences.slice(5).map(({ name }) => name)).toEqual(['A', 'B', 'Walk 2']);
  expect(files).toMatchObject({
    projectFile: { file: { name: 'hero.manikin' } },
    isRestSaved: false,
    savedSequences: ['s2', 's3', 's4', 's5'],
    rotFiles: [
      { sequence: 's6', name: 'A', isCurrent: false },
      { sequence: 's7', name: 'B', isCurrent: true },
    ],
  });
});

test.each([
  ['this version', current],
  ['the first release', releasedRecovery],
])('a copy of %s with a missing or short part is refused', (_, copyOf) => {
  const { index, parts } = copyOf();
  const short = Object.fromEntries(Object.entries(parts).map(([name, bytes]) => [name, bytes.subarray(0, -1)]));
  expect(() => read({ index, parts: {} })).toThrow(/could not be recovered.*missing/);
  expect(() => read({ index, parts: short })).toThrow('could not be recovered');
});

test('a copy from a later version says so', () => {
  expect(() => read({ index: '{"format": 99}', parts: {} })).toThrow('A later version of Manikin');
});
