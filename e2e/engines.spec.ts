import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { addSequences } from '@manikin/shared/edit/project';
import { writeProject } from '@manikin/shared/formats/project/write';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { strideSequence } from '../testing/exportFixtures.ts';
import { button } from './support/controls.ts';
import { expect, test } from './support/fixtures.ts';

test("an export for Unity is repeated with the user's settings kept, and one for three.js has its page", async ({
  launch,
  scratch,
}) => {
  const [path, folder] = [join(scratch, 'hero.manikin'), join(scratch, 'game')];
  await writeFile(path, writeProject(addSequences(EMPTY_PROJECT, [strideSequence()])));
  await mkdir(folder);
  const editor = await launch({ paths: [path] });
  const { page } = editor;
  await expect(page).toHaveTitle(/hero\.manikin/);
  const dialog = page.getByRole('dialog', { name: 'Export' });
  for (const engine of ['Unity', 'three.js']) {
    await page.keyboard.press('Control+e');
    await dialog.getByRole('radio', { name: engine }).click();
    await expect(dialog.getByRole('radio', { name: 'Root motion' })).toBeChecked();
    await expect(dialog.getByRole('status')).toContainText(/files.*worst error/);
    await editor.answerOpen(folder);
    await button(dialog, 'Export…').click();
    await expect(dialog).toBeHidden();
  }
  expect(await readFile(join(folder, 'hero.html'), 'utf8')).toContain('loadCharacter');

  const meta = join(folder, 'hero.fbx.meta');
  const own = (await readFile(meta, 'utf8')).replace('globalScale: 1', 'globalScale: 3');
  await writeFile(meta, own.replace(/takeName: .*/, 'takeName: Gone'));
  await page.keyboard.press('Control+Shift+e');
  await expect.poll(() => readFile(meta, 'utf8')).toBe(own);
});
