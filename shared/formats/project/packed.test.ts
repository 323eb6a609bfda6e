import fc from 'fast-check';
import { expect, test } from 'vitest';
import { everythingProject } from '../../../testing/everythingProject.ts';
import { fullyKeyed } from '../../../testing/keyedSequences.ts';
import { finish } from '../../base/steps.ts';
import { setValues } from '../../edit/pose.ts';
import { addSequences, editSequence, totalKeys } from '../../edit/project.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { packColumn, unpackColumn } from './packedColumn.ts';
import { parseProjectJson } from './parse.ts';
import { joinPieces } from './pieces.ts';
import { readProject } from './read.ts';
import { MAX_PLAIN_KEYS, ProjectWriter, writeProject } from './write.ts';

const text = (bytes) => new TextDecoder().decode(bytes);
const packed = (project) => joinPieces(finish(new ProjectWriter().pieces(project)));

test('the packed form of a column never changes', () => {
  expect(packColumn(Int32Array.of(0, 10, 20, 30, 14))).toBe('AUAAzB');
});

test('any column comes back', () => {
  fc.assert(
    fc.property(fc.int32Array(), (column) => void expect(unpackColumn(packColumn(column), 1000)).toEqual(column)),
  );
});

test.each(['A A', 'Aé', 'Az', 'zzzzzzzA', 'AAAA'])('%s is refused as a column of at most 3', (damaged) => {
  expect(unpackColumn(damaged, 3)).toBeNull();
});

test('every field reopens equal from packed columns, and a damaged one is named', () => {
  const bytes = packed(everythingProject());
  expect(readProject(bytes, '')).toEqual(everythingProject());
  const damaged = new TextEncoder().encode(text(bytes).replace('"values": "', '"values": "*'));
  expect(() => readProject(damaged, 'a.manikin')).toThrow(
    /line \d+, sequences\[0\].tracks\[0\].values: expected a list/,
  );
});

test('parsing a sequence at a time gives what parsing the whole does, in any layout', () => {
  const own = text(packed(everythingProject()));
  for (const each of [own, own.replaceAll('\n', '\r\n')]) expect([...parseProjectJson(each)]).toHaveLength(5);
  const layouts = [
    own,
    JSON.stringify(JSON.parse(own)),
    own.replaceAll('\n        },', '\n    },'),
    text(packed(EMPTY_PROJECT)),
  ];
  for (const each of layouts) expect(finish(parseProjectJson(each))).toEqual(JSON.parse(each));
});

test('a large project is packed, and an edit prints only the track that it touched', () => {
  const project = addSequences(EMPTY_PROJECT, [fullyKeyed(CLASSIC_RIG, { frameCount: 75_000 })]);
  expect(totalKeys(project.sequences)).toBeGreaterThan(MAX_PLAIN_KEYS);
  const writer = new ProjectWriter();
  const before = finish(writer.pieces(project));
  const edited = editSequence(project, 's1', (take) => setValues(take, 9, new Map([[4, 77]])));
  const fresh = finish(writer.pieces(edited)).filter((piece) => piece.length > 5000 && !before.includes(piece));
  expect(fresh).toHaveLength(1);

  const bytes = finish(writer.file(edited));
  expect(bytes.length).toBeLessThan(3 * totalKeys(project.sequences));
  expect(Buffer.compare(writeProject(readProject(bytes, '')), bytes)).toBe(0);
});
