import { expect, test } from 'vitest';
import { setPose } from '../../edit/layerPose.ts';
import { addLayer } from '../../edit/layers.ts';
import { addSequences, editSequence, renameSequence } from '../../edit/project.ts';
import { sampleTime } from '../../evaluate/sample.ts';
import { readProject } from '../../formats/project/read.ts';
import { writeProject } from '../../formats/project/write.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { HUMAN_RIG } from '../../model/rig/human.ts';
import { measureSlip } from '../feet/slip.ts';
import { addGaitSet, remakeGaits, setOf } from './inProject.ts';
import { GaitMaker } from './newGait.ts';
import { styleSettings } from './styles.ts';

const made = (style) => {
  const maker = new GaitMaker(HUMAN_RIG, styleSettings(style));
  return ['Walk', 'Run'].map((name) => maker.make(name));
};

test('a saved set is made again in another style, under its layers and with its names', async () => {
  const head = HUMAN_RIG.channels.findIndex(
    ({ bone, kind }) => kind === 'rotate' && HUMAN_RIG.bones[bone].name === 'Head',
  );
  let project = addSequences(addGaitSet(EMPTY_PROJECT, made('neutral')), made('heavy'));
  const { id } = project.sequences[0];
  project = editSequence(renameSequence(project, id, 'Stroll'), id, (walk) => {
    const layered = addLayer(walk);
    return setPose(
      layered,
      { layer: 0, frame: 8, whole: false },
      new Map([[head, sampleTime(walk, 8000 / 30)[head] + 3000]]),
    );
  });
  project = await readProject(writeProject(project), 'set.manikin');

  const members = setOf(project, project.sequences[0]);
  expect(members.map(({ name }) => name)).toEqual(['Stroll', 'Run']);
  const tired = made('tired');
  const [stroll, run, ...others] = remakeGaits(project, members, tired).sequences;
  expect(others).toEqual(project.sequences.slice(2));
  expect([stroll.name, stroll.duration, run.speed]).toEqual(['Stroll', tired[0].duration, tired[1].speed]);
  expect(stroll.gait).toEqual({ clip: 'Walk', set: 1, settings: styleSettings('tired') });
  expect(sampleTime(stroll, 500)[head] - sampleTime(tired[0], 500)[head]).toBeCloseTo(3000, -1.5);
  expect(measureSlip(stroll).slip).toBeLessThan(10);
});
