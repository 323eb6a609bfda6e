import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';

const COMMAND = join(import.meta.dirname, '../dist/cli/main.js');

test('the page of an export for three.js steers the character, and draws a crowd', async ({ page }) => {
  const folder = mkdtempSync(join(tmpdir(), 'manikin-page-'));
  for (const line of [
    'gait --set -o hero.manikin',
    'export hero.manikin --for three -o . --sequence Idle --sequence Walk --sequence Run',
  ]) {
    execFileSync(process.execPath, [COMMAND, ...line.split(' ')], { cwd: folder });
  }
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.route('**/*', (route) =>
    route.fulfill({ path: join(folder, decodeURIComponent(new URL(route.request().url()).pathname)) }),
  );
  await page.setViewportSize({ width: 640, height: 400 });
  await page.goto('http://localhost/hero.html');
  const status = page.getByRole('status');
  await expect(status).toHaveText('Idle at 0.0, 0.0 m');

  const colours = async () => (await page.screenshot()).length;
  const alone = await colours();
  await page.getByRole('checkbox', { name: 'Crowd' }).check();
  await expect.poll(colours).toBeGreaterThan(1.15 * alone);
  await page.getByRole('checkbox', { name: 'Crowd' }).uncheck();

  await page.keyboard.down('w');
  await expect(status).toHaveText(/^Move at 0\.0, [1-9]/);
  await page.keyboard.down('a');
  await expect(status).toHaveText(/^Move at 0\.[2-9]/);
  for (const key of ['w', 'a']) await page.keyboard.up(key);
  await expect(status).toHaveText(/^Idle/);
  await page.getByRole('combobox').selectOption('Run');
  await expect(status).toHaveText(/^(Run|Move) at/);
  expect(errors).toEqual([]);
  rmSync(folder, { recursive: true });
});
