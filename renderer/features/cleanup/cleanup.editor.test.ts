import { setValues } from '@manikin/shared/edit/pose';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { screen } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { SAMPLES } from '../../../testing/classic/samples.ts';
import { openTestEditor } from '../../../testing/editor/testEditor.tsx';
import { savedAsRot } from '../../../testing/feet.ts';
import { isDialogOpen } from '../../editor/dialogs.ts';
import { beginGesture, committedProject } from '../../editor/document.ts';
import { editActive } from '../../editor/selection.ts';

const RIGHT_ELBOW = 7;
const run = { ...savedAsRot(SAMPLES.find(({ name }) => name === 'Run').create()), type: 'cycle', link: null };
const popped = (sequence) => setValues(sequence, 17, new Map([[RIGHT_ELBOW, 2000]]));
const eventually = (check) => vi.waitFor(check, { timeout: 15_000 });

test.each([
  ['cleanup.smooth', 'Smooth', /It adds no keys/],
  ['cleanup.followThrough', 'Follow-through', /on the layer "Follow-through: Right upper arm"/],
  ['weight.fixArc', 'Fix the arc', /The arc rises \d+ mm/],
  ['footsteps.edit', 'Footsteps', /2 events: Footstep on/],
])('%s previews, applies as one undo step, and is saved', async (command, label, outcome) => {
  const editor = openTestEditor([popped(run)]);
  editor.show();
  const before = editor.project();
  await editor.run(command);
  await screen.findByText(outcome);
  await eventually(() => expect(editor.project()).not.toBe(before));
  expect(committedProject()).toBe(before);
  await editor.click('Apply');
  await eventually(() => expect(isDialogOpen()).toBe(false));
  expect(editor.undoLabel()).toBe(label);
  expect(readProject(writeProject(editor.project()), 'Run.manikin').sequences).toEqual(editor.project().sequences);
  await editor.run('edit.undo');
  expect(editor.project()).toBe(before);
});

test('Problems waits for the end of a drag, and its remedy is one undo step', async () => {
  const editor = openTestEditor([run]);
  editor.show('problems');
  await screen.findByText(/No problems in/);
  const gesture = beginGesture();
  gesture.run(() => editActive('Pose', popped));
  await new Promise((resolve) => setTimeout(resolve, 400));
  expect(screen.queryByText(/twitches/)).toBeNull();
  gesture.commit();
  await screen.findByText(/Right forearm twitches/);
  await editor.click('Smooth the pop');
  await screen.findByText(/No problems in/);
  expect(editor.undoLabel()).toBe('Smooth the pop');
});
