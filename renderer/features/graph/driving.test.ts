import { addSequences } from '@manikin/shared/edit/project';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { beforeEach, expect, test, vi } from 'vitest';
import { smallGraph } from '../../../testing/smallGraph.ts';
import { beginGesture, committedProject, currentProject, edit, replaceProject } from '../../editor/document.ts';
import { poseSource, setPoseSource } from '../../editor/playback.ts';
import { activeSequence, addAndSelect } from '../../editor/selection.ts';
import { feature as viewport } from '../viewport/feature.ts';
import { startDriving, toggleRecording } from './driving.ts';

vi.stubGlobal('requestAnimationFrame', () => 1);
vi.stubGlobal('cancelAnimationFrame', () => {});
viewport.start();

const project = smallGraph();
const gait = { ...project.sequences[1], name: 'Gait' };
const added = (each = committedProject()) => each.sequences.slice(3).map(({ name }) => name);

beforeEach(() => {
  replaceProject(project);
  toggleRecording();
  startDriving().update(0.5);
});

test('Stop and bake selects the recording', () => {
  toggleRecording();
  expect([added(), activeSequence().name]).toEqual([['Drive'], 'Drive']);
});

test.each([
  ['cancel', ['Drive']],
  ['commit', ['Drive', 'Gait']],
])("a recording that a dialog's preview interrupts outlasts its %s", (ending, kept) => {
  const gesture = beginGesture();
  gesture.run(() => edit('New gait', (each) => addSequences(each, [gait])));
  expect([added(), added(currentProject())]).toEqual([['Drive'], ['Drive', 'Gait']]);
  gesture[ending]();
  expect(added()).toEqual(kept);
});

test('a recording is kept when a sequence is added, and that sequence is the one selected', () => {
  addAndSelect('New sequence', [gait]);
  expect([added(), activeSequence().name]).toEqual([['Gait', 'Drive'], 'Gait']);
});

test('a recording is kept when something else takes the stage, which that then has', () => {
  const source = { label: 'Mixing', rig: gait.rig, write: () => {} };
  setPoseSource(source);
  expect([added(), poseSource()]).toEqual([['Drive'], source]);
});

test('a recording is kept when every sequence that it played is deleted', () => {
  edit('Delete', (each) => ({ ...each, sequences: [], graph: EMPTY_PROJECT.graph }));
  expect(committedProject().sequences).toMatchObject([{ name: 'Drive' }]);
});

test('a recording does not join another project', () => {
  replaceProject(project);
  expect([added(), poseSource()]).toEqual([[], null]);
});
