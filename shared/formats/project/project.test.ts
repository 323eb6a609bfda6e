import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { everythingProject } from '../../../testing/everythingProject.ts';
import { lacksReferenceData, referenceRotNames } from '../../../testing/referenceData.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { setValues } from '../../edit/pose.ts';
import { addSequences, editSequence } from '../../edit/project.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { keyAt } from '../../model/sequence/track.ts';
import { readProject } from './read.ts';
import { writeProject } from './write.ts';

const VERSION_1 = readFileSync(new URL('version1.manikin', import.meta.url), 'utf8');
const read = (text) => readProject(new TextEncoder().encode(text), 'a.manikin');
const write = (project) => new TextDecoder().decode(writeProject(project));
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;

test('a version 1 file opens for good', () => {
  const project = read(VERSION_1);
  expect(project).toEqual(everythingProject());
  expect(project.sequences[0].rig).toBe(CLASSIC_RIG);
  expect(project.sequences[2].rig).toBe(project.rigs[0]);
});

test('the channels of built-in rigs keep their numbers, which files rely on', () => {
  const labels = (text) => text.match(/"channel": \d+,\s+"label": ".*"/g);
  expect(labels(write(read(VERSION_1)))).toEqual(labels(VERSION_1));
});

test.each([
  ['an empty project', EMPTY_PROJECT],
  ['every field', everythingProject()],
])('%s reopens equal, and saves to the same bytes', (_, project) => {
  const text = write(project);
  expect(read(text)).toEqual(project);
  expect(write(read(text))).toBe(text);
});

test.skipIf(lacksReferenceData())('the real .ROT files reopen equal from one project', () => {
  const project = addSequences(EMPTY_PROJECT, referenceRotNames().map(referenceSequence));
  expect(read(write(project))).toEqual(project);
});

test('changing one value changes one line', () => {
  const edited = editSequence(everythingProject(), 's1', (walk) => setValues(walk, 2, new Map([[1, 77]])));
  const before = write(everythingProject()).split('\n');
  const changed = write(edited)
    .split('\n')
    .filter((line, at) => line !== before[at]);
  expect(changed.map((line) => line.trim())).toEqual(['"values": [0, -10, 77, -30],']);
});

test.each([
  ['CR LF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte order mark', (text) => `\ufeff${text}`],
  [
    "another tool's layout",
    (text) => JSON.stringify(JSON.parse(text), null, '\t').replace('-0.6,\n\t\t\t\t\t\t0', '-0.6,-0'),
  ],
])('%s reads the same', (_, change) => {
  expect(read(change(VERSION_1))).toEqual(everythingProject());
});

test('one side of a link changed in a text editor keeps its keys and frees the link', () => {
  const [walk] = read(VERSION_1.replace('[4000, 45400, -4000]', '[4001, 45400, -4000]')).sequences;
  expect(keyAt(walk.tracks[9], 0).value).toBe(4001);
  expect(walk.link.leg).toBe(false);
});

describe('refusals name the line, the field and the cause', () => {
  test.each([
    ['"version": 1', '"version": 99, "novelty": true', 'version: this project has format version 99'],
    ['"frameCount": 4', '"frameCount": 100001', 'frameCount: 100,001 frames is past the limit of 100,000'],
    ['"frameCount": 4', '"frameCount": 0', 'frameCount: A sequence needs at least one frame'],
    ['"speed": 1200', '"speed": "fast"', 'sequences[0].speed: expected number'],
    ['"speed"', '"sped"', 'sequences[0].sped: there is no such field'],
    ['"rig": "classic"', '"rig": "robot"', 'sequences[0].rig: no rig has the id "robot"'],
    ['"id": "s2"', '"id":  "s1"', 'sequences[1].id: another sequence has the id "s1"'],
    ['"id": "s2"', '"id": "constructor"', 'cannot be an id'],
    ['-10, -20', '-10.5, -20', 'tracks[0].values[1]: expected a whole number'],
    ['-10, -20', '-2147483649, -20', 'tracks[0].values[1]: expected a whole number within'],
    ['[0, 1, 3]', '[0, 3, 1]', 'frames[2]: frames must ascend'],
    ['[0, 1, 3]', '[0, 1, 4]', 'a key is on frame 4, but the frames are 0 to 3'],
    ['[0, 1, 3]', '[0, 3]', 'expected 3 frames, one for each value'],
    ['"sbh"', '"sxh"', 'curves: expected step, linear'],
    ['[300, -50, 900, 70]', '[300, -50]', 'expected 4 numbers'],
    ['[300, -50, 900, 70]', '[300, -50, 1201, 70]', "handles[2]: a handle's time"],
    ['"channel": 9', '"channel": 28', 'there is no channel 28'],
    ['"channel": 9', '"channel":  1', 'channel 1 has two tracks'],
    ['[100, 250.5]', '[100, 250]', 'add up to 350 ms'],
    ['"offset": 2', '"offset": 4', 'there is no frame 4'],
    ['"limb": 1', '"limb": 9', 'there is no limb 9'],
    ['"to": "s2"', '"to": "s9"', 'no sequence has the id "s9"'],
    ['"kind": "exit"', '"kind":  "entry"', 'this entry belongs to another sequence'],
    ['"sequence": "s2"', '"sequence": "s8"', 'mixer.layers[1].sequence: no sequence has the id "s8"'],
    ['"weight": 0.25', '"weight": 25', 'layers[1].weight: too big'],
    ['"mask": "whole"', '"mask": "arms"', 'mask: expected "whole", "upper", "lower" or'],
    ['9000, 0, 3]', '9000]', 'expected 4 values'],
    ['"step": 0.0001', '"step": 1e308', 'channels[0].step: too big'],
    ['"parent": 1', '"parent": 2', 'a parent must be an earlier bone'],
    ['"glb": "Z2xU', '"glb": "*', 'not valid Base64'],
    ['"glb": "Z2xU', '"glb": "AAAAZ2xU', 'not a whole binary glTF'],
    ['"speed": 1200', '"speed": 1,200', '"200," is not valid JSON'],
    ['"speed": 1200', '<<<<<<< HEAD', 'merge conflict'],
    ['"Walk"', '"Wa\\lk"', 'is not valid JSON'],
  ])('%s as %s', (clean, damaged, cause) => {
    const text = VERSION_1.replace(clean, damaged);
    expect(() => read(text)).toThrow(InputError);
    expect(() => read(text)).toThrow(new RegExp(`^a.manikin, line ${lineOf(text, damaged)}\\b`));
    expect(() => read(text)).toThrow(cause);
  });

  test.each([
    ['', 'line 1: the file is empty'],
    ['{"asset": {}}', 'this is not a Manikin project'],
    [VERSION_1.slice(0, VERSION_1.indexOf('"speed"')), 'line 13: the file ends too soon'],
    [VERSION_1.replace('"speed": 1200,', ''), 'line 5, sequences[0].speed: expected number, but it is missing'],
  ])('whole file %#', (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });
});

test('limits are refused before their items are looked at', () => {
  const data = JSON.parse(VERSION_1);
  expect(() => read(JSON.stringify({ ...data, sequences: Array(5001).fill(0) }))).toThrow(
    '5,001 sequences is past the limit of 5,000',
  );
  expect(() => read(JSON.stringify({ ...data, rigs: [{ ...data.rigs[0], bones: Array(1025).fill(0) }] }))).toThrow(
    '1,025 bones is past the limit of 1,024',
  );
  expect(() => read('['.repeat(5_000_001))).toThrow('5,000,000 lists and records');
  expect(() => readProject(new Uint8Array(LIMITS.fileBytes + 1), 'a.manikin')).toThrow('256 MiB');
});

test('a project that could not be reopened is not written', () => {
  const project = everythingProject();
  const withWalk = (fields) => ({
    ...project,
    sequences: project.sequences.with(0, { ...project.sequences[0], ...fields }),
  });
  expect(() => writeProject(withWalk({ duration: Number.NaN }))).toThrow('sequences[0].duration ("Walk")');
  expect(() => writeProject(withWalk({ frameCount: 2 }))).toThrow('could not be reopened');
  expect(() => writeProject({ ...project, rigs: [] })).toThrow('no rig has the id "hopper"');
});
