import { describe, expect, it } from 'vitest';
import { exportSequences, keyedSequence, oddSequence, strideSequence } from '../../testing/exportFixtures.ts';
import { addSequences } from '../edit/project.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../model/project/exportSettings.ts';
import { EMPTY_PROJECT } from '../model/project/project.ts';
import { RAW_RIG } from '../model/rig/raw.ts';
import { readGraph } from '../runtime/controller/readGraph.ts';
import { exportProject } from './exportProject.ts';

const FORMATS = ['glb', 'bvh', 'clip'];
const raw = keyedSequence(RAW_RIG, [], { name: 'Raw' });
const namesOf = ({ files }) => files.map(({ name }) => name);

describe('exporting a project', () => {
  it('refuses what it cannot do, and says why', async () => {
    await expect(exportSequences([])).rejects.toThrow('There is no sequence to export.');
    await expect(exportSequences([raw])).rejects.toThrow('"Raw" is left out: its channels move no figure.');
    for (const rate of [0, -1, 2001, Number.NaN]) {
      await expect(exportSequences([strideSequence()], { rate })).rejects.toThrow('from 1 to 2,000');
    }
    await expect(exportSequences([strideSequence({ duration: 2e9 })], { format: 'bvh', rate: 30 })).rejects.toThrow(
      '"Stride" cannot be exported: it would need 60,000,000 samples',
    );
  });

  it('takes only the chosen sequences', async () => {
    const { reports } = await exportSequences([strideSequence(), strideSequence({ name: 'Run' })], {
      sequences: ['s2'],
    });
    expect(reports.map(({ sequence, file }) => [sequence, file])).toEqual([['Run', 'hero.glb']]);
  });

  it('gives each rig a file of its own, and leaves out raw channels', async () => {
    const result = await exportSequences([strideSequence(), raw, oddSequence(), strideSequence({ name: 'Run' })]);
    expect(namesOf(result)).toEqual(['hero Classic figure.glb', 'hero Odd.glb']);
    expect(result.reports.map(({ sequence }) => sequence)).toEqual(['Stride', 'Run', 'Wag']);
    expect(result.notes).toHaveLength(1);
  });

  it("keeps each file in the folder and off another's name", async () => {
    const sequences = ['../up', '..\\UP', 'nul'].map((name) => strideSequence({ name }));
    expect(namesOf(await exportSequences(sequences, { format: 'bvh' }))).toEqual([
      '___up.bvh',
      '___UP 2.bvh',
      '_nul.bvh',
    ]);
  });

  it('writes the graph beside clips, and beside a GLB that has transitions (Tomb Editor 245)', async () => {
    const apart = addSequences(EMPTY_PROJECT, [strideSequence({ name: 'a/b' }), strideSequence({ name: 'a:b' })]);
    const marks = [
      { kind: 'exit', frame: 2, transition: 't1' },
      { kind: 'entry', frame: 5, transition: 't1' },
    ];
    const joined = {
      ...apart,
      sequences: apart.sequences.map((sequence, index) => ({ ...sequence, marks: [marks[index]] })),
      graph: { ...apart.graph, transitions: [{ id: 't1', from: 's1', to: 's2', blend: 100, movement: null }] },
    };
    const run = (project, format) =>
      exportProject(project, { ...DEFAULT_EXPORT_SETTINGS, format }, { baseName: 'hero' });
    expect(namesOf(await run(apart, 'glb'))).toEqual(['hero.glb']);
    expect(namesOf(await run(joined, 'glb'))).toEqual(['hero.glb', 'hero.glb.graph.json']);
    const clips = await run(joined, 'clip');
    expect(namesOf(clips)).toEqual(['hero.skeleton', 'a_b.clip', 'a_b 2.clip', 'hero.graph.json']);
    expect(readGraph(clips.files[3].bytes)).toMatchObject({
      skeleton: 'hero.skeleton',
      sequences: [{ clip: 'a_b.clip' }, { clip: 'a_b 2.clip' }],
      transitions: [{ from: 'a/b', to: 'a:b', exits: [2], entry: 5 }],
    });
  });

  it.each(FORMATS)('gives the same %s bytes for the same input, with progress', async (format) => {
    const project = addSequences(EMPTY_PROJECT, [strideSequence(), oddSequence()]);
    const settings = { ...DEFAULT_EXPORT_SETTINGS, format, rootMotion: true };
    const progress = [];
    const first = await exportProject(project, settings, { baseName: 'a', onProgress: (done) => progress.push(done) });
    expect(await exportProject(structuredClone(project), settings, { baseName: 'a' })).toEqual(first);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect([progress[0], progress.length > 4, progress.at(-1)]).toEqual([0, true, 1]);
  });
});
