// Makes docs/pictures by using the real app.

import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { ROOT } from '../support/electron.ts';
import { type Editor, expect, test } from '../support/fixtures.ts';
import { clickBone, drawn, goToFrame } from '../support/posing.ts';

const { GIFEncoder, applyPalette, quantize } = createRequire(import.meta.url)('gifenc');
const FOLDER = join(ROOT, 'docs/pictures');
const UNCHANGED = 255;

async function tidy(page: Page): Promise<void> {
  for (const button of (await page.getByRole('button', { name: 'Dismiss' }).all()).reverse())
    await button.dispatchEvent('click');
  await page.mouse.move(900, 1);
  await drawn(page);
}

async function picture(page: Page, name: string): Promise<void> {
  await tidy(page);
  await page.screenshot({ path: join(FOLDER, `${name}.png`) });
}

async function windowPixels({ app, page }: Editor): Promise<Uint8Array> {
  await drawn(page);
  const encoded = await app.evaluate(async ({ BrowserWindow }) =>
    (await BrowserWindow.getAllWindows()[0].webContents.capturePage()).toBitmap().toString('base64'),
  );
  const bgra = Buffer.from(encoded, 'base64');
  return Uint8Array.from(bgra, (_, at) => bgra[at % 2 === 0 ? at ^ 2 : at]);
}

/** One lap, two frames a picture. Each picture after the first holds only the pixels that changed. */
async function movingPicture(editor: Editor, name: string): Promise<void> {
  const { page } = editor;
  const { frameCount, duration } = await page.evaluate(() => ({
    ...window.manikin.sequence()!,
    rig: null,
    tracks: null,
  }));
  const { width, height } = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
  const gif = GIFEncoder();
  let palette: number[][] | undefined;
  let previous: Uint8Array | undefined;
  for (let frame = 0; frame < frameCount; frame += 2) {
    const pixels = await windowPixels(editor);
    palette ??= quantize(pixels, UNCHANGED);
    const indices: Uint8Array = applyPalette(pixels, palette);
    const changed = indices.map((index, at) => (index === previous?.[at] ? UNCHANGED : index));
    const timing = { delay: (2 * duration) / frameCount, dispose: 1, transparent: true, transparentIndex: UNCHANGED };
    gif.writeFrame(changed, width, height, previous ? timing : { ...timing, palette: [...palette!, [0, 0, 0]] });
    previous = indices;
    for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  }
  gif.finish();
  await writeFile(join(FOLDER, `${name}.gif`), gif.bytes());
}

test('the editor', async ({ launch }) => {
  const editor = await launch();
  const { page } = editor;
  await page.getByRole('button', { name: 'Sample project' }).click();
  await expect(page.getByRole('button', { name: 'Back to the timeline' })).toBeVisible();
  await page.getByRole('option', { name: /^Walk\b/ }).click();
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await goToFrame(page, 0);
  await clickBone(page, 'RightUpperLeg');
  await picture(page, 'editor');
  await page.keyboard.press('t');
  await tidy(page);
  await movingPicture(editor, 'walk');
});

test('the tutorial', async ({ launch }) => {
  const editor = await launch();
  const { page } = editor;
  await page
    .getByRole('button', { name: /^New gait/ })
    .first()
    .click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('button', { name: 'Create' })).toBeEnabled();
  await picture(page, 'tutorial-gait');
  await dialog.getByRole('button', { name: 'Create' }).click();
  await expect(dialog).toBeHidden();

  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.getByRole('option', { name: /^Walk\b/ }).click();
  await goToFrame(page, 0);
  await page.getByRole('treeitem', { name: /Spine$/ }).click();
  await page.keyboard.press('Control+l');
  await page
    .getByRole('textbox', { name: /spine.*: Rotate X$/i })
    .first()
    .fill('10');
  await page.keyboard.press('Enter');
  await editor.menu('props.attachSword');
  await page.getByRole('textbox', { name: 'Prop name' }).waitFor();
  await picture(page, 'tutorial-layer');

  await page.keyboard.press('F5');
  await expect(page.getByRole('status', { name: 'Main controller' })).toHaveText('Playing Idle');
  await page.keyboard.down('w');
  await page.waitForTimeout(3000);
  await picture(page, 'tutorial-play');
  await page.keyboard.up('w');
  await page.keyboard.press('Escape');

  await page.keyboard.press('Control+e');
  await dialog.getByRole('radio', { name: 'Godot' }).click();
  await expect(dialog.getByRole('status')).toContainText('worst error');
  await picture(page, 'tutorial-export');
});
