import { describe, expect, test } from 'vitest';
import { madeUpRot, madeUpRows } from '../../testing/madeUpRot.ts';
import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { rotFromSequence } from '../evaluate/manedit/fromSequence.ts';
import { openFile } from './open.ts';
import { writeProject } from './project/write.ts';
import { writeRot } from './rot/write.ts';

const CLEAN = madeUpRot();
const open = (text, name = 'A.ROT') => openFile(new TextEncoder().encode(text), name);
const saved = ({ project }, options) =>
  new TextDecoder().decode(writeRot(rotFromSequence(project.sequences[0]), options));
const savedRows = (opened, options) =>
  saved(opened, options)
    .trim()
    .split('\r\n')
    .slice(1)
    .map((line) => line.trim().split(' ').map(Number));

describe('.ROT files save unchanged, also by way of a project', () => {
  test.each([
    ['a non-zero undrawn root value', CLEAN],
    ['another type letter', madeUpRot('HX 3 900 -40')],
    ['one frame of no length', madeUpRot('HI 1 0 0')],
    ['a split cycle whose sides differ', madeUpRot('HS 4 900 0')],
    ['a split cycle with an odd count', madeUpRot('HS 3 900 0')],
    ['values at the limit', CLEAN.replace('\n7 38 -69', '\n2097151 -2097151 45400')],
    ['raw II', madeUpRot('II 3 900', 29)],
    ['raw IC with more in its header', madeUpRot('IC 3 900 55 -6', 29)],
  ])('%s', async (_, text) => {
    const opened = await open(text);
    expect(saved(opened)).toBe(text);
    expect(saved(await openFile(writeProject(opened.project), 'a.MANIKIN'))).toBe(text);
  });
});

describe('older dialects become H, with 0 for what they lack', () => {
  const pad = (values) => [...values, ...Array(27 - values.length).fill(0)];
  const twoAngles = ([offset, height, ...angles]) => pad([offset, height, 0, ...angles]);
  const oneAngle = ([offset, height, ...angles]) => pad([offset, height, 0, ...angles.flatMap((angle) => [angle, 0])]);
  test.each([
    ['GC 2 900 5 3', 26, 'G', twoAngles],
    ['GC 2 900 5 1', 14, 'G', oneAngle],
    ['C 2 900 5 3', 24, 'bare', twoAngles],
    ['C 2 900 5 2', 13, 'bare', oneAngle],
  ])('%s', async (header, width, dialect, widen) => {
    const opened = await open(madeUpRot(header, width));
    expect(opened.dialect).toBe(dialect);
    expect(saved(opened)).toMatch(/^HC 2 900 5\r\n/);
    expect(savedRows(opened)).toEqual(madeUpRows(2, width).map(widen));
  });

  test('a bare I plays once, and is not taken for a raw file', async () => {
    const { dialect, project } = await open(madeUpRot('I 2 900 5 3', 24));
    expect([dialect, project.sequences[0].type]).toEqual(['bare', 'once']);
  });
});

test("MANEDIT's rounding changes the first two root values alone", async () => {
  const [row] = savedRows(await open(CLEAN.replace('\n7 38', '\n100 -100')), { maneditRounding: true });
  expect(row).toEqual([99, -100, ...madeUpRows(1, 27)[0].slice(2)]);
});

describe('a .ROT as people save it reads the same', () => {
  test.each([
    ['LF', CLEAN.replaceAll('\r', '')],
    ['CR', CLEAN.replaceAll('\n', '')],
    ['tabs', CLEAN.replaceAll(' ', '\t')],
    ['extra spaces', `  ${CLEAN.replaceAll(' ', '   ')}`],
    ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
    ['blank lines', `\r\n${CLEAN.replaceAll('\r\n', '\r\n \r\n')}`],
    ['a byte order mark', `\ufeff${CLEAN}`],
    ['a final Ctrl-Z', `${CLEAN}\x1a`],
    ['a Ctrl-Z against the last value', `${CLEAN.trimEnd()}\x1a\x1a`],
    ['a lower-case signature', CLEAN.toLowerCase()],
    ['rows broken over lines', CLEAN.replaceAll(' -', '\r\n-')],
    ['a single line', CLEAN.replaceAll('\r\n', ' ')],
    ['plus signs and leading zeros', CLEAN.replace('\n7 38', '\n+7 0038')],
  ])('%s', async (_, text) => {
    expect(await open(text)).toEqual(await open(CLEAN));
  });

  test('a lower-case extension', async () => {
    expect(await open(CLEAN, 'A.rot')).toEqual(await open(CLEAN));
  });
});

describe('a bad .ROT is refused with its name, the line and the cause', () => {
  test.each([
    ['empty', '', /line 1: the file is empty/],
    ['a cut header', 'HC 3', /line 1: the file ends before the header's duration/],
    ['a missing row', CLEAN.replace('HC 3', 'HC 4'), /line 4: the file ends 27 values short/],
    ['a missing value', CLEAN.replace(' 1038', ''), /line 3: this row has 26 values/],
    ['an extra value', CLEAN.replace(' 1038', ' 1038 5'), /line 3: this row has 28 values/],
    ['an extra row', CLEAN.replace('HC 3', 'HC 2'), /line 4: extra values follow/],
    ['a word', CLEAN.replace('1038', 'knee'), /line 3: "knee" is not a whole number/],
    ['a decimal', CLEAN.replace('1038', '10.5'), /line 3: "10.5" is a decimal/],
    ['a decimal comma', CLEAN.replace('1038', '10,5'), /line 3: "10,5" is a decimal/],
    ['a title', `My walk\r\n${CLEAN}`, /line 1: .*no title/],
    ['a title that starts like a signature', `A walk\r\n${CLEAN}`, /line 1: .*no title/],
    ['zero frames', 'HC 0 900 0\r\n', /line 1: .*at least 1 frame/],
    ['a duration too short', CLEAN.replace(' 900 ', ' 2 '), /line 1: .*least that works is 3 ms/],
    ['a value past the limit', CLEAN.replace('1038', '-2097152'), /line 3: .*limit of ±2,097,151/],
    ['too many frames', 'HC 100001 200000 0\r\n', /line 1: .*limit of 100,000/],
    ['another I signature', madeUpRot('IS 3 900', 29), /line 1: the signature "IS" is not supported/],
  ])('%s', async (_, text, message) => {
    const error = await open(text).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/^A\.ROT, line/);
    expect(error.message).toMatch(message);
  });
});

test('a file past its size limit, or of an unknown kind, is refused by name', async () => {
  await expect(openFile(new Uint8Array(LIMITS.rotFileBytes + 1), 'A.ROT')).rejects.toThrow(/^A\.ROT: .*32 MiB/);
  await expect(openFile(new Uint8Array(LIMITS.fileBytes + 1), 'a.bvh')).rejects.toThrow(/^a\.bvh: .*256 MiB/);
  await expect(open(CLEAN, 'a.dae')).rejects.toThrow('a.dae: this kind of file cannot be opened');
});
