import { describe, expect, it } from 'vitest';
import {
  exportSequences,
  keyedSequence,
  ODD_RIG,
  oddSequence,
  strideSequence,
} from '../../../testing/exportFixtures.ts';
import { stagePlaces } from '../../../testing/jointPlaces.ts';
import { loadBvh, worstMiss } from '../../../testing/playExports.ts';
import { lacksReferenceData, referenceRotNames } from '../../../testing/referenceData.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { range } from '../../base/math/scalar.ts';
import { distance } from '../../base/math/vector.ts';
import { addSequences } from '../../edit/project.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../../model/project/exportSettings.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { Curve } from '../../model/sequence/track.ts';
import { exportProject } from '../exportProject.ts';
import { importBvh } from './import.ts';

async function exported(sequence, settings = {}) {
  const { files, reports } = await exportSequences([sequence], { format: 'bvh', ...settings });
  const played = loadBvh(files[0].bytes);
  const rowTimes = Array.from(played.clip.tracks[0].times, (time) => 1000 * time);
  return { ...played, rowTimes, report: reports[0], text: new TextDecoder().decode(files[0].bytes) };
}

describe('a BVH file', () => {
  it("has rows at the project's rate, and a loop's first pose again at its full duration (Blockbench 1182)", async () => {
    const { rowTimes, text } = await exported(strideSequence());
    const rows = text.trimEnd().split('\n').slice(-25);
    expect(rowTimes).toEqual(range(25).map((row) => expect.closeTo((1000 * row) / 30, 3)));
    expect(rows[24]).toBe(rows[0]);
    const project = { ...addSequences(EMPTY_PROJECT, [strideSequence()]), frameRate: 25 };
    const { reports } = await exportProject(project, { ...DEFAULT_EXPORT_SETTINGS, format: 'bvh' }, { baseName: 'a' });
    expect(reports[0].rate).toBe(25);
  });

  it("keeps a capture's own rate", async () => {
    expect((await exported(oddSequence({ frameCount: 96 }))).report.rate).toBe(120);
  });

  it('says when its rows are too far apart, and takes a rate', async () => {
    const still = strideSequence({ speed: 0, type: 'once' });
    expect((await exported(still, { rate: 10 })).report.notes).toEqual([
      expect.stringMatching(/strays by up to \d+ mm/),
    ]);
    const { rowTimes, report } = await exported(still, { rate: 120 });
    expect([rowTimes.length, report.rate, report.notes]).toEqual([97, 120, []]);
  });

  it('says what it leaves out', async () => {
    const sequence = oddSequence({ marks: [{ kind: 'event', frame: 1, name: 'step', payload: 0 }] });
    const lost = 'BVH has no place for its looping, bones’ scale or 1 event.';
    expect((await exported(sequence, { rate: 120 })).report.notes).toEqual([
      'Its speed of 700 mm/s is left out, so it plays in place. Export with root motion to keep it.',
      lost,
    ]);
    expect((await exported(sequence, { rate: 120, rootMotion: true })).report.notes).toEqual([lost]);
  });

  it.each([0.1, 1, 12])('opens again at its true size and place, at %f times the size', async (size) => {
    const rig = { ...ODD_RIG, stage: { ...ODD_RIG.stage, metresPerUnit: 0.01 * size } };
    const sequence = { ...oddSequence(), rig };
    const { sequences, options } = importBvh(new TextEncoder().encode((await exported(sequence)).text), 'own.bvh');
    const hips = sequences[0].rig.bones.findIndex(({ name }) => name === 'hips');
    expect(options).toEqual({ units: 'm', up: 'y' });
    expect(distance(stagePlaces(sequences[0], 0)[hips], stagePlaces(sequence, 0)[1])).toBeLessThan(0.001 * size);
  });

  it('follows frames that have their own durations', async () => {
    const sequence = strideSequence({ frameDurations: [40, 60, 100, 100, 200, 100, 100, 100] });
    const played = await exported(sequence, { rootMotion: true });
    expect(worstMiss(sequence, played, played.rowTimes, { travel: true })).toBeLessThan(0.02);
  });

  it('writes a long turn without a jump (glTF-Blender-IO 1908)', async () => {
    const turn = keyedSequence(CLASSIC_RIG, [['body', 'rotate', 2, Curve.linear, { 0: 0, 3: 270 }]], {
      type: 'once',
      frameCount: 4,
    });
    const rows = (await exported(turn, { rate: 3.75 })).text.trimEnd().split('\n').slice(-4);
    expect(rows.map((row) => Number(row.split(' ')[5]))).toEqual([0, 90, 180, 270]);
  });

  it('holds a one-frame sequence (Tomb Editor 551)', async () => {
    const sequence = keyedSequence(CLASSIC_RIG, [['rightThigh', 'rotate', 0, Curve.smooth, { 0: 50 }]], {
      type: 'once',
      frameCount: 1,
    });
    expect(worstMiss(sequence, await exported(sequence), [0, 800])).toBeLessThan(0.02);
  });

  it('holds turned bones, scale and two roots', async () => {
    const sequence = oddSequence();
    const played = await exported(sequence);
    expect(worstMiss(sequence, played, played.rowTimes)).toBeLessThan(0.02);
    expect(played.report.worstError).toBeLessThan(0.02);
  });

  it('makes each joint one distinct word', async () => {
    const names = ['left arm', 'left_arm', '}', '', 'Root', '腕\n2'];
    const rig = { ...ODD_RIG, bones: ODD_RIG.bones.map((bone, index) => ({ ...bone, name: names[index] })) };
    const { text } = await exported({ ...oddSequence(), rig });
    expect(text.match(/(?<=(ROOT|JOINT) ).*/g)).toEqual([
      'Root_2',
      'left_arm',
      'left_arm_2',
      'joint',
      '腕_2',
      'Root',
      '_',
    ]);
  });
});

describe.skipIf(lacksReferenceData())('the real files as BVH', () => {
  it('agree with the smooth pose at their rows in three.js', async () => {
    for (const sequence of referenceRotNames().map(referenceSequence)) {
      const played = await exported(sequence);
      expect(worstMiss(sequence, played, played.rowTimes), sequence.name).toBeLessThan(0.02);
    }
  });
});
