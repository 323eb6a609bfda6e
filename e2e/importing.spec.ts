import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unpackGlb } from '@manikin/shared/formats/gltf/container';
import { humanoidNodes } from '@manikin/shared/formats/gltf/vrm';
import { lacksReferenceData, MISSING_REFERENCE_DATA, referencePath } from '../testing/referenceData.ts';
import { showsCompressedSquare } from './support/compressed.ts';
import { undoLabel } from './support/controls.ts';
import { answer, dropFiles } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';

test.skip(lacksReferenceData(), MISSING_REFERENCE_DATA);

test('a VRM stays one, a clip joins its character, and compressed glTF shows', async ({ launch, scratch }) => {
  const editor = await launch({ paths: [referencePath('rigs', 'cryptovoxels.vrm')] });
  const { page } = editor;
  await answer(page, '2 arms, 2 legs', 'Done');
  await editor.answerSave(join(scratch, 'avatar.vrm'));
  await page.keyboard.press('Control+e');
  await page
    .getByRole('dialog', { name: 'Export' })
    .getByRole('button', { name: /^Export/ })
    .click();
  await expect(page.getByText(/^Exported .* avatar\.vrm/)).toBeVisible({ timeout: 60_000 });
  expect(humanoidNodes(unpackGlb(readFileSync(join(scratch, 'avatar.vrm'))).json).has('hips')).toBe(true);

  const rigs = () => page.evaluate(() => window.manikin.project().sequences.map(({ rig }) => rig.name));
  await dropFiles(page, referencePath('cases', 'skinless_clip.glb'));
  await answer(page, 'skinless_clip.glb', 'Done');
  await dropFiles(page, referencePath('cases', 'plain.glb'));
  await answer(page, 'It takes 1 clip', 'Done');
  expect(await rigs()).toEqual(['cryptovoxels', 'plain', 'plain']);
  expect(await undoLabel(page)).toBe('Import plain.glb');
  await page.keyboard.press('Control+z');
  expect(await rigs()).toEqual(['cryptovoxels', 'skinless_clip']);

  await showsCompressedSquare(page, scratch);
});
