import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { distance } from '@manikin/shared/base/math/vector';
import { addSequences } from '@manikin/shared/edit/project';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { SAMPLES } from '../testing/classic/samples.ts';
import { choose } from './support/controls.ts';
import { answer } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';
import { bonePosition, goToFrame } from './support/posing.ts';

test('a walk, a run and a masked wave are mixed in phase and baked (godot-proposals 15169)', async ({
  launch,
  scratch,
}) => {
  const sequences = Object.entries({ Walk: 1000, Run: 600, Wave: 1500 }).map(([name, duration]) => ({
    ...SAMPLES.find((sample) => sample.name === name)!.create(),
    duration,
    frameDurations: null,
  }));
  const path = join(scratch, 'hero.manikin');
  await writeFile(path, writeProject(addSequences(EMPTY_PROJECT, sequences)));
  const editor = await launch({ paths: [path] });
  const { page } = editor;
  await expect(page).toHaveTitle(/hero\.manikin/);
  const layer = (number) => page.getByRole('listitem', { name: `Layer ${number}` });
  const time = page.getByRole('slider', { name: 'Time' });

  await page.getByRole('tab', { name: 'Mixer' }).click();
  await page.getByRole('button', { name: 'Add layer' }).click();
  await expect(time).toHaveAttribute('aria-valuemax', '1000');
  await page.getByRole('button', { name: 'Add layer' }).click();
  await expect(layer(2)).toContainText('Run');
  await expect(time).toHaveAttribute('aria-valuemax', '800');
  await page.getByRole('switch', { name: 'Keep loops in phase' }).click();
  await expect(time).not.toHaveAttribute('aria-valuemax', '800');
  await page.getByRole('switch', { name: 'Keep loops in phase' }).click();

  await page.getByRole('button', { name: 'Add layer' }).click();
  await choose(layer(3), 'Mask', 'Upper body');
  await expect(time).toHaveAttribute('aria-valuemax', '1600');
  await time.click();
  const [hand, foot] = [await bonePosition(page, 'rightHand'), await bonePosition(page, 'rightFoot')];
  await layer(3).getByRole('slider', { name: 'Weight' }).press('End');
  expect((await bonePosition(page, 'rightHand'))[1]).toBeGreaterThan(hand[1] + 0.05);
  expect(distance(await bonePosition(page, 'rightFoot'), foot)).toBeLessThan(1e-4);
  const blended = await bonePosition(page, 'rightHand');
  await choose(layer(3), 'Mode', 'Add, from frame 0');
  expect(distance(await bonePosition(page, 'rightHand'), blended)).toBeGreaterThan(0.01);

  await test.step('a drag of a weight is one undo step', async () => {
    const weight = layer(2).getByRole('slider', { name: 'Weight' });
    const { x, y, width, height } = (await weight.boundingBox())!;
    await weight.hover();
    await page.mouse.down();
    await page.mouse.move(x + width / 5, y + height / 2, { steps: 4 });
    await page.mouse.up();
    await expect(weight).toHaveAttribute('aria-valuenow', '20');
    await page.keyboard.press('Control+z');
    await expect(weight).toHaveAttribute('aria-valuenow', '50');
    await expect(layer(3)).toContainText('Add, from frame 0');
  });

  await time.press('Home');
  const previewed = await bonePosition(page, 'rightHand');
  await page.getByRole('button', { name: 'Bake to a sequence' }).click();
  const active = () => page.evaluate(() => [window.manikin.sequence()?.name, window.manikin.sequence()?.duration]);
  await expect.poll(active).toEqual(['Walk + Run + Wave', 1600]);
  await goToFrame(page, 0);
  expect(distance(await bonePosition(page, 'rightHand'), previewed)).toBeLessThan(0.001);

  await editor.menu('file.save');
  await expect(page).toHaveTitle(/^hero\.manikin/);
  expect(readProject(await readFile(path), path).sequences.at(-1)?.name).toBe('Walk + Run + Wave');
  await page.keyboard.press('Control+z');
  await expect.poll(() => page.evaluate(() => window.manikin.project().sequences.length)).toBe(3);

  await test.step('the layers come back with the project', async () => {
    await editor.menu('file.new');
    await answer(page, 'Save your changes', "Don't save");
    await page.getByRole('tab', { name: 'Mixer' }).click();
    await expect(layer(1)).toBeHidden();
    await editor.answerOpen(path);
    await editor.menu('file.open');
    await expect(layer(3)).toContainText(/Wave.*Add, from frame 0.*Upper body/);
    await expect(time).toHaveAttribute('aria-valuemax', '1600');
  });
});
