import type { Page } from '@playwright/test';
import axe from 'axe-core';
import { expect, test } from './support/fixtures.ts';

async function seriousFindings(page: Page): Promise<string[]> {
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] }),
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
    );
}

test('the start screen, every panel and the main dialogs have no serious axe-core findings', async ({ launch }) => {
  const editor = await launch();
  const { page } = editor;
  await page.evaluate(axe.source);
  await page.keyboard.press('Home');
  await expect(page.getByRole('button', { name: 'Wave sample' }).locator('canvas')).toBeVisible();
  expect.soft(await seriousFindings(page), 'start screen').toEqual([]);

  await page.getByRole('button', { name: 'Sample project' }).click();
  await expect(page.getByRole('button', { name: 'Back to the timeline' })).toBeVisible({ timeout: 60_000 });
  await page.keyboard.press('Escape');
  for (const tabs of [
    ['Graph', 'Feet', 'Poses'],
    ['Mixer', 'Cycle'],
    ['Timeline', 'Problems', 'Sequences'],
  ]) {
    for (const name of tabs) {
      await page.getByRole('tab', { name }).click();
      await expect(page.getByRole('tabpanel', { name })).not.toBeEmpty();
    }
    await page.mouse.move(640, 2);
    expect.soft(await seriousFindings(page), tabs.join(', ')).toEqual([]);
  }

  for (const command of ['library.new', 'gait.new', 'export.open', 'capture.open', 'help.palette', 'help.shortcuts']) {
    await editor.menu(command);
    await expect(page.getByRole('dialog')).toBeVisible();
    expect.soft(await seriousFindings(page), command).toEqual([]);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
});

test('Tab reaches the panels with a visible focus, and the layout and preferences are remembered', async ({
  launch,
}) => {
  const first = await launch();
  const { page } = first;
  await page.keyboard.press('Home');
  const splitter = page.getByRole('separator', { name: 'Library width' });
  while (!(await splitter.evaluate((element) => element === document.activeElement))) {
    await page.keyboard.press('Tab');
    const marks = await page.locator(':focus').evaluate((element) => {
      const { outlineStyle, boxShadow } = getComputedStyle(element);
      return [outlineStyle, boxShadow];
    });
    expect(marks).not.toEqual(['none', 'none']);
  }
  const before = (await splitter.boundingBox())!.x;
  await page.keyboard.press('ArrowRight');
  const after = (await splitter.boundingBox())!.x;
  expect(after).toBeGreaterThan(before + 20);
  await page.getByRole('tab', { name: 'Feet' }).click();
  await page.getByRole('button', { name: 'Onion skins' }).click();
  await first.app.close();

  const { page: again } = await launch({ size: null });
  await expect(again.getByRole('tab', { name: 'Feet' })).toHaveAttribute('aria-selected', 'true');
  await expect(again.getByRole('button', { name: 'Onion skins' })).toHaveAttribute('aria-pressed', 'true');
  expect(
    Math.abs((await again.getByRole('separator', { name: 'Library width' }).boundingBox())!.x - after),
  ).toBeLessThan(3);
});
