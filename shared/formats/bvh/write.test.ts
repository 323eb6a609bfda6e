import { describe, expect, it } from 'vitest';
import {
  exportSequences,
  keyedSequence,
  ODD_RIG,
  oddSequence,
  strideSequence,
} from '../../../testing/exportFixtures.ts';
import { loadBvh, worstMiss } from '../../../testing/playExports.ts';
import { lacksReferenceData, referenceRotNames } from '../../../testing/referenceData.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { Curve } from '../../model/sequence/track.ts';

async function exported(sequence, settings = {}) {
  const { files, reports } = await exportSequences([sequence], { format: 'bvh', ...settings });
  const played = loadBvh(files[0].bytes);
  const rowTimes = Array.from(played.clip.tracks[0].times, (time) => 1000 * time);
  return { ...played, rowTimes, report: reports[0], text: new TextDecoder().decode(files[0].bytes) };
}

describe('a BVH file', () => {
  it("has a row for each frame, and a loop's first pose again at its full duration (Blockbench 1182)", async () => {
    const { rowTimes, text } = await exported(strideSequence());
    const rows = text.trimEnd().split('\n').slice(-9);
    expect(rowTimes.map(Math.round)).toEqual([0, 100, 200, 300, 400, 500, 600, 700, 800]);
    expect(rows[8]).toBe(rows[0]);
    expect((await exported(strideSequence({ type: 'once' }))).rowTimes).toHaveLength(8);
  });

  it('says when its rows are too far apart, and takes a rate', async () => {
    expect((await exported(strideSequence())).report.notes).toEqual([expect.stringMatching(/strays by up to \d+ mm/)]);
    const { rowTimes, report } = await exported(strideSequence(), { rate: 60 });
    expect([rowTimes.length, report.rate, report.notes]).toEqual([49, 60, []]);
  });

  it('has a row on every frame when frames have their own durations', async () => {
    const sequence = strideSequence({ frameDurations: [40, 60, 100, 100, 200, 100, 100, 100] });
    const played = await exported(sequence, { rootMotion: true });
    expect(played.report.rate).toBe(50);
    expect(worstMiss(sequence, played, played.rowTimes, { travel: true })).toBeLessThan(0.02);
  });

  it('writes a long turn without a jump (glTF-Blender-IO 1908)', async () => {
    const turn = keyedSequence(CLASSIC_RIG, [['body', 'rotate', 2, Curve.linear, { 0: 0, 3: 270 }]], {
      type: 'once',
      frameCount: 4,
    });
    const rows = (await exported(turn)).text.trimEnd().split('\n').slice(-4);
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
