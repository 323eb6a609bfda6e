import { newSequence } from '@manikin/shared/edit/newSequence';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { screen, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { openTestEditor } from '../../testing/editor/testEditor.tsx';
import { replaceProject } from '../editor/document.ts';
import { asCommand, notify } from '../editor/notices.ts';

function open() {
  const editor = openTestEditor([newSequence(CLASSIC_RIG, { name: 'A', type: 'cycle', frameCount: 8, duration: 800 })]);
  editor.show('inspector');
  return editor;
}

test('a refusal goes once an edit succeeds', async () => {
  const editor = open();
  await editor.type('Speed', 'fast{Enter}');
  expect(editor.notices()).toEqual(['"fast" is not a number.']);
  await editor.type('Speed', '5{Enter}');
  expect(editor.notices()).toEqual([]);
});

test('a result outlasts the edit that it reports, but not the undoing of it', async () => {
  const editor = open();
  await editor.run('tools.mirror');
  notify('Mirrored.');
  expect(editor.notices()).toEqual(['Mirrored.']);
  await editor.run('tools.reverse');
  notify('Reversed.');
  await editor.run('edit.undo');
  expect(editor.notices()).toEqual([]);
});

test('an error outlasts edits, until its command is tried again or the project is replaced', async () => {
  const editor = open();
  await asCommand('save', () => notify('The disk is full.', 'error'));
  await asCommand('open', () => notify('Line 3 is bad.', 'error'));
  await editor.run('tools.reverse');
  await asCommand('save', () => {});
  expect(editor.notices()).toEqual(['Line 3 is bad.']);
  replaceProject(EMPTY_PROJECT);
  expect(editor.notices()).toEqual([]);
});

test("a dialog's notices are inside it, and close with it", async () => {
  const editor = open();
  notify('Earlier.', 'error');
  await editor.run('tools.subdivide');
  await editor.type('Parts', 'x{Tab}');
  expect(within(screen.getByRole('dialog')).getByRole('alert').textContent).toBe('"x" is not a number.');
  await editor.click('Cancel');
  expect(editor.notices()).toEqual(['Earlier.']);
});
