import type { Page } from '@playwright/test';
import { button, choose, field, undoLabel } from './support/controls.ts';
import { expect, test } from './support/fixtures.ts';
import { bonePosition } from './support/posing.ts';
import { dragBetween } from './support/timeline.ts';

const status = (page: Page) => page.getByRole('status', { name: 'Main controller' });
const steering = (page: Page) => page.evaluate(() => window.manikin.project().graph.steering!);

test('the sample project is steered over the course, edited as it plays, and recorded', async ({ launch }) => {
  const { page } = await launch();
  await button(page, 'Sample project').click();
  await expect(status(page)).toHaveText('Playing Idle', { timeout: 60_000 });
  await button(page, 'Record').click();

  await page.keyboard.down('w');
  await expect(status(page)).toHaveText('Playing Move');
  await expect(field(page, 'forward')).toHaveValue('1.33');
  await expect.poll(async () => (await bonePosition(page, 'Hips'))[1], { timeout: 30_000 }).toBeGreaterThan(1.3);
  await page.keyboard.up('w');
  await expect(status(page)).toHaveText('Playing Idle');
  expect(Number.parseFloat(await page.getByTestId('live-slip').innerText())).toBeLessThan(25);

  await test.step('a clip is dragged in its blend space', async () => {
    await page.getByRole('application').getByRole('button', { name: 'Move', exact: true }).click();
    const box = (await page.locator('.space-plane').getByRole('button', { name: 'Walk', exact: true }).boundingBox())!;
    const from = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    await dragBetween(page, from, { x: from.x + 30, y: from.y });
    expect(await undoLabel(page)).toBe('Move a clip in the blend space');
    expect((await steering(page)).spaces[0].clips[1].at![0]).toBeGreaterThan(1.5);
    await button(page, 'Graph').last().click();
  });

  await page.keyboard.press('Escape');
  await expect(page.getByText(/^Baked [\d.]+ s of driving to "Drive"/)).toBeVisible();

  await test.step('a transition is made a trigger from any state', async () => {
    await page.getByRole('button', { name: 'Idle to JumpStart' }).press('Enter');
    await choose(page, 'From', 'Any state');
    await expect(page.getByRole('application').getByRole('button', { name: 'Any state', exact: true })).toBeVisible();
    expect((await steering(page)).conditionals[0]).toMatchObject({ from: null, conditions: [{ parameter: 'jump' }] });
  });
});
