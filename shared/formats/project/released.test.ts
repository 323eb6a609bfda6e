import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lacksReferenceData, referenceBytes, referencePath } from '../../../testing/referenceData.ts';
import { evaluate } from '../../evaluate/evaluate.ts';
import { poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { readProject } from './read.ts';
import { writeProject } from './write.ts';

/** What the code of each release gives for `summaryOf` the projects that it saved. */
const RELEASED = {
  'b0d501c/action_set.manikin': { counts: [33, 4, 13], values: '4fb6bffaf6d15709', matrices: 454820.3454 },
  'b0d501c/fox.manikin': { counts: [6, 1, 0], values: '184805d31b6a05c9', matrices: 15105.3663 },
  'b0d501c/locked_mocap.manikin': { counts: [4, 2, 0], values: 'f5a4717efac5573d', matrices: 20103.8914 },
  'b0d501c/mocap.manikin': { counts: [1, 1, 0], values: '6ce4679aa05c48af', matrices: 9304.5104 },
};

/** Over 23 times of each sequence, on past its end: a hash of every channel's value, and a sum of every bone's matrix. */
function summaryOf({ sequences, rigs, graph }) {
  const hash = createHash('sha256');
  let matrices = 0;
  for (const sequence of sequences) {
    for (let step = 0; step < 23; step++) {
      const { values: pose } = evaluate(sequence, (sequence.duration * step) / 19);
      hash.update(Int32Array.from(pose, Math.round));
      for (const [at, value] of poseMatrices(sequence.rig, pose).entries()) matrices += value * (1 + (at % 7));
    }
  }
  const counts = [sequences.length, rigs.length, graph.transitions.length];
  return { counts, values: hash.digest('hex').slice(0, 16), matrices: expect.closeTo(matrices, 3) };
}

describe.skipIf(lacksReferenceData())('projects that a release saved', () => {
  test('are all listed here', () => {
    const paths = readdirSync(referencePath('released'), { recursive: true }).filter((path) => path.includes('.'));
    expect(paths.map((path) => path.replaceAll('\\', '/')).sort()).toEqual(Object.keys(RELEASED));
  });

  test.each(Object.entries(RELEASED))('%s opens whole, with the same poses, and saves again', (path, expected) => {
    const bytes = referenceBytes('released', path);
    const project = readProject(bytes, path);
    expect(expected).toEqual(summaryOf(project));

    const saved = writeProject(project);
    expect(expected).toEqual(summaryOf(readProject(saved, path)));
    const [before, after] = [bytes, saved].map((each) => JSON.parse(new TextDecoder().decode(each)));
    const keys = ({ sequences }) => sequences.map(({ tracks }) => tracks.map(({ values }) => values.join()));
    const fields = ({ sequences }) => sequences.map(({ tracks: _, ...rest }) => rest);
    const models = ({ rigs }) => rigs.map(({ look }) => look.model?.glb);
    expect(keys(after)).toEqual(keys(before));
    expect(fields(after)).toMatchObject(fields(before));
    expect(models(after)).toEqual(models(before));
    expect(after).toMatchObject({ graph: before.graph, poses: before.poses, mixer: before.mixer });
  });
});
