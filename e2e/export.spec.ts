import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { addSequences } from '@manikin/shared/edit/project';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { openClip } from '@manikin/shared/index';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { exportSequences, strideSequence } from '../testing/exportFixtures.ts';
import { choose, shownFrame } from './support/controls.ts';
import { expect, test } from './support/fixtures.ts';

const SEQUENCES = [strideSequence(), strideSequence({ name: '<b>Run</b>', duration: 400, speed: 3000 })];

async function openProject(launch, scratch, sequences = SEQUENCES) {
  const path = join(scratch, 'hero.manikin');
  await writeFile(path, writeProject(addSequences(EMPTY_PROJECT, sequences)));
  const editor = await launch({ paths: [path] });
  await expect(editor.page).toHaveTitle(/hero\.manikin/);
  return { editor, page: editor.page, path };
}

/** Waits for the notice of an export, and clears it for the next. */
async function exportedTo(page, name) {
  const notice = page.getByText(new RegExp(`^Exported .*${name}\\.$`));
  await expect(notice).toBeVisible();
  await notice.locator('..').getByRole('button').click();
}

test('a GLB is measured, written, and the same at another playhead position (Blockbench 2224)', async ({
  launch,
  scratch,
}) => {
  const { editor, page } = await openProject(launch, scratch);
  const glb = join(scratch, 'out.glb');
  await page.keyboard.press('Control+e');
  const dialog = page.getByRole('dialog', { name: 'Export' });
  await expect(dialog.getByRole('status')).toHaveText(/^hero\.glb, [\d.]+ kB, worst error [01]\.\d\d mm$/);
  await expect(dialog.getByRole('row', { name: '<b>Run</b>' })).toContainText(/Adaptive[\d.]+ kB[01]\.\d\d mm/);
  await editor.answerSave(glb);
  await page.keyboard.press('Enter');
  await exportedTo(page, 'out.glb');
  const first = await readFile(glb);
  expect(first.length).toBe((await exportSequences(SEQUENCES)).files[0].bytes.length);

  const before = await shownFrame(page);
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => shownFrame(page)).not.toBe(before);
  await writeFile(glb, 'stale');
  await page.keyboard.press('Control+Shift+e');
  await exportedTo(page, 'out.glb');
  expect((await readFile(glb)).equals(first)).toBe(true);
  expect(await editor.shownDialogs()).toHaveLength(1);
});

test('clips follow the dialog and the root-motion settings, which are saved and can be undone', async ({
  launch,
  scratch,
}) => {
  const { editor, page, path } = await openProject(launch, scratch);
  const folder = join(scratch, 'game');
  await mkdir(folder);
  await writeFile(join(folder, 'Stride.clip'), "someone else's");
  await page.keyboard.press('Control+e');
  await page.getByRole('radio', { name: 'Built clips' }).click();
  await page.getByRole('radio', { name: 'Fixed' }).click();
  await page.getByRole('textbox', { name: 'Samples a second' }).fill('10');
  await page.getByRole('switch', { name: 'Compress' }).click();
  await page.getByRole('radio', { name: 'Root motion' }).click();
  await page.getByRole('switch', { name: '<b>Run</b>' }).click();
  await expect(page.getByRole('row', { name: 'Stride' })).toContainText('strays by more than 5 mm');
  await editor.answerOpen(folder);
  await page.getByRole('dialog').getByRole('button', { name: 'Export…' }).click();
  await page.getByRole('dialog', { name: 'Replace 1 file in game?' }).getByRole('button', { name: 'Replace' }).click();
  await exportedTo(page, 'game');
  const written = async () => openClip(await readFile(join(folder, 'Stride.clip')));
  expect((await readdir(folder)).sort()).toEqual(['Stride.clip', 'hero.graph.json', 'hero.skeleton']);
  expect(await written()).toMatchObject({ rate: 10, compressed: true, rootMotion: { axes: [0, 2] } });

  await page.getByRole('button', { name: 'Root motion' }).click();
  await page.getByRole('button', { name: 'Travel along X' }).click();
  await page.getByRole('button', { name: 'Travel along Z' }).click();
  await expect(page.getByText('Root motion needs at least one axis, or a turn.')).toBeVisible();
  await choose(page, 'Root motion turn', 'About Y (up)');
  await choose(page, 'Root motion reference', 'The origin');
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+Shift+e');
  await exportedTo(page, 'game');
  expect((await written()).rootMotion).toMatchObject({ axes: [2], turn: 1, translationReference: 'rest' });

  await page.keyboard.press('Control+s');
  await expect(page).toHaveTitle(/^hero\.manikin/);
  const saved = readProject(await readFile(path), 'hero.manikin');
  expect(saved.sequences[0].rootMotion).toEqual({ bone: 0, axes: [2], turn: 1, reference: 'rest' });
  expect(saved.exports).toMatchObject([{ format: 'clip', sequences: ['s1'], rate: 10, compress: true }]);
});

test('long work shows progress, leaves the window answering, and stops when cancelled', async ({ launch, scratch }) => {
  const long = Array.from({ length: 30 }, () => strideSequence({ duration: 3_000_000 }));
  const { page } = await openProject(launch, scratch, long);
  await page.keyboard.press('Control+e');
  await page.getByRole('radio', { name: 'Built clips' }).click();
  await expect(page.getByRole('progressbar', { name: 'Preparing the files' })).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect.poll(() => page.workers().length).toBe(0);
  expect(await page.evaluate(() => window.manikin.project().exports)).toEqual([]);
});

test('a GIF and a sprite sheet picture the motion from the chosen view', async ({ launch, scratch }) => {
  const { editor, page } = await openProject(launch, scratch);
  const exportPicture = async (name, summary) => {
    await expect(page.getByRole('dialog').getByRole('status')).toContainText(summary);
    await editor.answerSave(join(scratch, name));
    await page.getByRole('dialog').getByRole('button', { name: 'Export…' }).click();
    await exportedTo(page, name);
    return [...(await readFile(join(scratch, name)))];
  };
  /** Decodes with Chromium: for each picture or cell, how long it shows and how wide the figure is in it. */
  const measure = (bytes, type, cells) =>
    page.evaluate(
      async ([bytes, type, cells]) => {
        const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type });
        await decoder.tracks.ready;
        await decoder.completed;
        const found = [];
        for (let index = 0; index < (cells ?? decoder.tracks.selectedTrack.frameCount); index++) {
          const { image } = await decoder.decode({ frameIndex: cells ? 0 : index });
          const context = new OffscreenCanvas(96, 96).getContext('2d');
          context.drawImage(image, cells ? -96 * (index % 4) : 0, cells ? -96 * Math.floor(index / 4) : 0);
          const { data } = context.getImageData(0, 0, 96, 96);
          const columns = new Set();
          for (let pixel = 0; pixel < 96 * 96; pixel++) if (data[4 * pixel + 3] > 127) columns.add(pixel % 96);
          found.push({ delay: image.duration / 1000, width: columns.size, clipped: columns.has(0) || columns.has(95) });
          image.close();
        }
        return found;
      },
      [bytes, type, cells],
    );

  await page.keyboard.press('End');
  await editor.menu('capture.open');
  await page.getByRole('textbox', { name: 'Size' }).fill('96');
  await page.getByRole('textbox', { name: 'Pictures a second' }).fill('10');
  await page.getByRole('radio', { name: 'None' }).click();
  await page.getByRole('switch', { name: 'Floor and shadow' }).click();
  await choose(page, 'View', 'Side');
  const gif = await measure(await exportPicture('stride.gif', '96 × 96 px, 8 pictures'), 'image/gif');
  expect(gif.map(({ delay }) => delay)).toEqual(Array(8).fill(100));
  // The leg is far forward on frame 0, and under the body on frame 2.
  expect(gif[0].width).toBeGreaterThan(1.3 * gif[2].width);
  expect(gif[2].width).toBeGreaterThan(10);
  expect(gif.filter(({ clipped }) => clipped)).toEqual([]);
  expect(await shownFrame(page)).toBe(7);

  await editor.menu('capture.open');
  await page.getByRole('radio', { name: 'Sprite sheet' }).click();
  await page.getByRole('textbox', { name: 'Columns' }).fill('4');
  await page.keyboard.press('Tab');
  const sheet = await measure(await exportPicture('stride.png', '384 × 192 px, 8 cells'), 'image/png', 8);
  expect(sheet.map(({ width }) => width)).toEqual(gif.map(({ width }) => width));
});
