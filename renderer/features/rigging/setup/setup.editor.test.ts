import { addSequences } from '@manikin/shared/edit/project';
import { importGltf } from '@manikin/shared/formats/gltf/import';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { openTestEditor } from '../../../../testing/editor/testEditor.tsx';
import { jsonBytes, madeUpPerson } from '../../../../testing/madeUpCharacter.ts';

test('a rig in doubt opens with its question, and the answer is undone, saved and reopened', async () => {
  const [rest] = (await importGltf(jsonBytes(madeUpPerson('Unreal')), 'hero.gltf')).sequences;
  const rig = { ...rest.rig, doubts: ['Which bones are the legs?'] };
  const editor = openTestEditor(addSequences(EMPTY_PROJECT, [{ ...rest, rig }]));
  await editor.show('inspector');
  const question = await screen.findByText(
    'Which bones are the legs?',
    { selector: '[role=dialog] p' },
    { timeout: 20_000 },
  );
  expect(question.closest('[role=dialog]').textContent).toContain('Rig set-up');

  const limbs = () => editor.sequence().rig.limbs.map(({ name }) => name);
  await editor.user.click(screen.getByLabelText('Left arm: elbow'));
  await editor.user.click(screen.getByLabelText('Remove this limb and its partner'));
  expect(limbs()).toEqual(['Right leg', 'Left leg']);
  expect(screen.queryByLabelText('New left arm: shoulder')).not.toBeNull();
  await editor.click('Undo');
  expect(limbs()).toHaveLength(4);

  await editor.click('Confirm');
  expect(editor.undoLabel()).toBe('Confirm the rig');
  expect(readProject(writeProject(editor.project()), 'hero.manikin').rigs[0].doubts).toBeUndefined();
}, 40_000);
