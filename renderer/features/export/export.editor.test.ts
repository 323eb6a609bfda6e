import { InputError } from '@manikin/shared/base/errors';
import { addSequences, removeSequence } from '@manikin/shared/edit/project';
import { exportProject } from '@manikin/shared/formats/exportProject';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { screen, waitFor } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { openTestEditor } from '../../../testing/editor/testEditor.tsx';
import { strideSequence } from '../../../testing/exportFixtures.ts';
import { edit, replaceProject } from '../../editor/document.ts';

// The real export, without its worker.
vi.mock('./exportInWorker.ts', async (original) => {
  const { baseNameOf } = await original();
  const exportInWorker = (project, settings) => () =>
    exportProject(project, settings, { baseName: baseNameOf(project, settings) });
  return { baseNameOf, exportInWorker };
});

function open() {
  const editor = openTestEditor(['Walk', 'Wave'].map((name) => strideSequence({ name })));
  editor.host.answers.pickSaveFile = async (_, name) => ({ handle: name, name, kind: 'file' });
  editor.host.answers.pickFolder = async () => ({ handle: 'game', name: 'game', kind: 'folder' });
  editor.show();
  const calls = (wanted) => editor.host.calls.filter(({ name }) => name === wanted).map(({ args }) => args);
  return {
    editor,
    calls,
    async exportAs(format, choose = async () => {}) {
      await editor.run('export.open');
      await editor.click(format);
      await choose();
      await editor.click('Export…');
      await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
    },
    async again() {
      editor.host.calls.length = 0;
      await editor.run('export.repeat');
      return calls('writeExport').map(([, files]) => files.map(({ name }) => name).join());
    },
  };
}

test('each format keeps its own settings and name, and all are repeated after reopening', async () => {
  const { editor, calls, exportAs, again } = open();
  await exportAs('BVH', async () => {
    await editor.click('Fixed');
    await editor.click('In place');
  });
  await exportAs('Built clips', () => editor.type('Name', 'knight{Tab}'));
  await exportAs('GLB', () => editor.click('Root motion'));
  expect(calls('pickFolder').map(([, , zipName]) => zipName)).toEqual(['Animations', 'knight']);
  expect(editor.undoLabel()).toBeUndefined();
  expect(editor.project().exports).toMatchObject([
    { format: 'bvh', rate: 60, inPlace: true, rootMotion: false },
    { format: 'clip', rate: null, inPlace: false, rootMotion: false },
    { format: 'glb', rate: null, inPlace: false, rootMotion: true },
  ]);

  replaceProject(readProject(writeProject(removeSequence(editor.project(), 's2')), 'a.manikin'));
  const reopened = editor.project();
  expect(await again()).toEqual(['Walk.bvh', 'knight.skeleton,Walk.clip,knight.graph.json', 'Animations.glb']);
  expect(editor.project()).toBe(reopened);
});

test('a format with nothing to write, no place or a failure does not stop the others, and can be dropped', async () => {
  const { editor, exportAs, again } = open();
  await exportAs('BVH', async () => editor.user.click(await screen.findByRole('switch', { name: 'Walk' })));
  await exportAs('Built clips');
  await exportAs('GLB');
  edit('Replace', (project) => addSequences(removeSequence(project, 's2'), [strideSequence({ name: 'Die' })]));
  editor.host.answers.writeExport = async (target) => {
    if (target === 'game') throw new InputError('The disk is full.');
  };
  expect((await again()).at(-1)).toBe('Animations.glb');
  expect(editor.notices().join('\n')).toMatch(
    /as BVH\. The sequences chosen for it are gone.*clips\. The disk is full/s,
  );

  replaceProject(editor.project());
  editor.host.answers.pickFolder = async () => null;
  expect(await again()).toEqual(['Animations.glb']);

  await editor.run('export.open');
  await editor.user.click(await screen.findByRole('button', { name: 'Stop repeating BVH' }));
  expect(editor.project().exports.map(({ format }) => format)).toEqual(['clip', 'glb']);
});
