import type { Page } from '@playwright/test';
import { button, choose, undoLabel } from './support/controls.ts';
import { expect, test } from './support/fixtures.ts';
import { dragBetween, sequenceFacts } from './support/timeline.ts';

const names = (page: Page) => page.evaluate(() => window.manikin.project().sequences.map(({ name }) => name));
const speedOf = (page: Page, name: string) =>
  page.evaluate((wanted) => window.manikin.project().sequences.find((each) => each.name === wanted)!.speed, name);

test('a set is previewed as it is set, made in one undo step, and made again under its layers', async ({ launch }) => {
  const { page } = await launch();
  const dialog = page.getByRole('dialog');
  const open = () => page.getByRole('region', { name: 'Start' }).getByRole('button', { name: 'New gait' }).click();
  await open();
  await choose(page, 'Clip', 'CrouchWalk');
  await expect.poll(async () => (await sequenceFacts(page)).name).toBe('CrouchWalk');
  await button(page, 'Cancel').click();
  await expect.poll(() => names(page)).toEqual(['Walk']);

  await page.keyboard.press('ControlOrMeta+g');
  await choose(page, 'Clip', 'Run');
  const slider = (await page.getByRole('slider', { name: 'Speed' }).boundingBox())!;
  const along = (share: number) => ({ x: slider.x + share * slider.width, y: slider.y + slider.height / 2 });
  await dragBetween(page, along(0.5), along(0.85), () =>
    expect.poll(async () => (await sequenceFacts(page)).speed).toBeGreaterThan(4500),
  );
  await dialog.getByRole('textbox', { name: 'Speed' }).click();
  await page.keyboard.type('120');
  await button(page, 'Create 31 clips').click();
  await expect(dialog).toBeHidden({ timeout: 60_000 });
  const made = await names(page);
  expect([made.length, made[0], made[1]]).toEqual([31, 'Idle', 'Walk']);
  expect((await sequenceFacts(page)).name).toBe('Run');
  expect((await speedOf(page, 'Run')) / (await speedOf(page, 'Walk'))).toBeCloseTo((1.2 * 3.4) / 1.3, 2);

  await page.keyboard.press('ControlOrMeta+l');
  const before = await speedOf(page, 'Walk');
  await button(page, 'Gait settings…').click();
  await expect(dialog.getByRole('textbox', { name: 'Speed' })).toHaveValue('120');
  await choose(page, 'Style', 'Tired');
  await button(page, 'Apply').click();
  await expect(dialog).toBeHidden({ timeout: 60_000 });
  expect(await undoLabel(page)).toBe('Change gait settings');
  expect(await speedOf(page, 'Walk')).toBeLessThan(0.7 * before);
  expect(await page.evaluate(() => window.manikin.sequence()!.layers.length)).toBe(1);

  for (const _ of ['settings', 'layer', 'set']) await page.keyboard.press('ControlOrMeta+z');
  expect(await names(page)).toEqual(['Walk']);
});
