import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { type PreviewServer, preview } from 'vite';
import { ROOT } from './support/electron.ts';
import { answer, dropFiles, rotText, setSpeed, speeds, writeIn } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';

let server: PreviewServer;

test.beforeAll(async () => {
  // In a subfolder, as a static host might have it.
  const options = { base: '/manikin/', logLevel: 'warn', preview: { host: '127.0.0.1', port: 0 } } as const;
  server = await preview({ configFile: join(ROOT, 'build/vite.config.ts'), ...options });
});
test.afterAll(() => server.close());

test('in a browser it plays, opens, recovers, saves and exports', async ({ context, page, scratch }) => {
  const errors: string[] = [];
  context.on('weberror', (error) => errors.push(error.error().message));
  const [address] = server.resolvedUrls!.local;
  // Playwright takes a moment to start catching pickers, so it is asked well before the key is pressed.
  const picker = page.waitForEvent('filechooser');
  await page.goto(address);
  await page.waitForFunction(() => window.manikin.playing() && window.manikin.framesDrawn() > 2);

  await page.keyboard.press('ControlOrMeta+O');
  await (await picker).setFiles([writeIn(scratch, 'A.ROT'), writeIn(scratch, 'BAD.ROT', 'HC 2')]);
  await expect(page.getByRole('alert')).toContainText('BAD.ROT, line 1');
  const folder = join(scratch, 'more');
  mkdirSync(folder);
  writeIn(folder, 'B.ROT');
  await dropFiles(page, folder);
  await expect(page).toHaveTitle('B.ROT – Manikin');
  await setSpeed(page, 12);

  const storedRecords = () =>
    new Promise<number>((resolve) => {
      const opening = indexedDB.open('manikin');
      opening.onsuccess = () => {
        const counting = opening.result.transaction('recovery').objectStore('recovery').count();
        counting.onsuccess = () => resolve(counting.result);
      };
    });
  await expect.poll(() => page.evaluate(storedRecords)).toBeGreaterThan(0);
  const question = page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog.type()));
  await page.reload();
  expect(await question).toBe('beforeunload');
  await answer(page, /Recover unsaved work.*B\.ROT/, 'Recover');
  await expect(page).toHaveTitle('• B.ROT – Manikin');
  expect(await speeds(page)).toEqual({ A: 0, B: 12 });

  const download = page.waitForEvent('download');
  await page.keyboard.press('ControlOrMeta+S');
  expect((await download).suggestedFilename()).toBe('B.ROT');
  expect(readFileSync(await (await download).path(), 'utf8')).toBe(rotText(12));
  await expect(page).toHaveTitle('B.ROT – Manikin');
  await expect.poll(() => page.evaluate(storedRecords)).toBe(0);

  const exported = page.waitForEvent('download');
  await page.keyboard.press('ControlOrMeta+E');
  await page
    .getByRole('dialog', { name: 'Export' })
    .getByRole('button', { name: /^Export/ })
    .click();
  const { issues, info } = await validateBytes(new Uint8Array(readFileSync(await (await exported).path())));
  expect([issues.numErrors, info.hasSkins]).toEqual([0, true]);
  expect(errors).toEqual([]);
});
