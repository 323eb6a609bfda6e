import { expect, test } from 'vitest';
import { SAMPLES } from '../../../testing/classic/samples.ts';
import { walkSample } from '../../../testing/classic/walk.ts';
import { blendSequences } from '../../edit/combine.ts';
import { mirrorSequence } from '../../edit/mirrorSequence.ts';
import { addSequences } from '../../edit/project.ts';
import { subdivide } from '../../edit/resample.ts';
import { shiftLoopStart } from '../../edit/shift.ts';
import { exportProject } from '../../formats/exportProject.ts';
import { importFile } from '../../formats/open.ts';
import { readProject } from '../../formats/project/read.ts';
import { writeProject } from '../../formats/project/write.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../../model/project/exportSettings.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { setContacts } from '../feet/contacts.ts';
import { lockFeet } from '../feet/lockFeet.ts';
import { footstepsOf, setFootsteps, withFootstepEvents } from './footsteps.ts';

const BY_FOOT = { name: 'Step', byFoot: true };
const walk = setFootsteps(walkSample(), BY_FOOT);
const steps = (sequence) => footstepsOf(sequence).map(({ name, frame }) => `${name} ${frame}`);
const sample = (wanted) => setFootsteps(SAMPLES.find(({ name }) => name === wanted).create(), BY_FOOT);

test('there is one where each foot lands, and none for a foot that only stands', () => {
  expect(footstepsOf(walk)).toEqual([
    { kind: 'event', name: 'StepRight', payload: 1, frame: 0 },
    { kind: 'event', name: 'StepLeft', payload: 0, frame: 20 },
  ]);
  expect(steps(sample('Idle'))).toEqual([]);
  expect(steps(sample('Turn'))).toEqual(['StepLeft 21', 'StepRight 39']);
});

test('they stay with the feet through edits', () => {
  expect(steps(shiftLoopStart(walk, 5))).toEqual(['StepLeft 15', 'StepRight 35']);
  expect(steps(mirrorSequence(walk))).toEqual(['StepLeft 0', 'StepRight 20']);
  expect(footstepsOf(subdivide(walk, 2)).find(({ payload }) => payload === 0).frame).toBeCloseTo(40, -0.5);
  expect(steps(setContacts(walk, 1, [{ start: 3, end: 22 }]))).toContain('StepRight 3');
  expect(steps(blendSequences(walk, walkSample(), { amount: 0.7, phase: 0 }))).toHaveLength(2);
  const locked = lockFeet({ ...walk, speed: 1100 });
  expect(footstepsOf(locked).map(({ frame }) => frame)).toEqual(
    locked.holds.map(({ start }) => Math.round(start) % 40).sort((a, b) => a - b),
  );
});

test('they are saved as a setting, and exported as events that do not double when they come back', async () => {
  const project = addSequences(EMPTY_PROJECT, [walk]);
  expect(readProject(writeProject(project), 'Walk.manikin').sequences[0]).toMatchObject({
    footsteps: BY_FOOT,
    marks: [],
  });
  const { files } = await exportProject(project, { ...DEFAULT_EXPORT_SETTINGS, format: 'glb' }, { baseName: 'Walk' });
  const [back] = (await importFile(files[0].bytes, 'Walk.glb')).sequences;
  expect(back.marks).toEqual(footstepsOf(walk));
  expect(withFootstepEvents(setFootsteps(back, BY_FOOT)).marks).toHaveLength(2);
});
