import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { validateBytes } from 'gltf-validator';
import { type PreviewServer, preview } from 'vite';
import { servePage } from '../cli/editor/serve.ts';
import { madeUpFlag } from '../testing/madeUpFbx.ts';
import { releasedRecovery } from '../testing/releasedRecovery.ts';
import { showsCompressedSquare } from './support/compressed.ts';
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

/** Runs in the page. */
function storeRecords(records: [string, unknown][]) {
  return new Promise((resolve) => {
    const opening = indexedDB.open('manikin');
    opening.onsuccess = () => {
      const transaction = opening.result.transaction('recovery', 'readwrite');
      for (const [key, value] of records) transaction.objectStore('recovery').put(value, key);
      transaction.oncomplete = () => resolve(null);
    };
  });
}

test('in a browser with no way to the disk it plays, opens, recovers and saves', async ({ context, page, scratch }) => {
  const errors: string[] = [];
  context.on('weberror', (error) => errors.push(error.error().message));
  await context.addInitScript(() => {
    Reflect.deleteProperty(window, 'showOpenFilePicker');
    Reflect.deleteProperty(DataTransferItem.prototype, 'getAsFileSystemHandle');
  });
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

  await test.step('the very last edit is recovered, even one that is still being typed', async () => {
    await page.getByRole('option', { name: /^A/ }).click();
    await page.getByRole('textbox', { name: 'Speed', exact: true }).click();
    await page.keyboard.type('34');
    const question = page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog.type()));
    await page.reload();
    expect(await question).toBe('beforeunload');
    await answer(page, /Recover unsaved work.*A\.ROT.*B\.ROT/, 'Recover');
    await expect(page).toHaveTitle('• A.ROT – Manikin');
    expect(await speeds(page)).toEqual({ A: 34, B: 12 });
  });

  await test.step('Save all gives one zip, and Save as asks for a name', async () => {
    const zip = page.waitForEvent('download');
    await page.keyboard.press('ControlOrMeta+Alt+S');
    const files = Object.entries(unzipSync(readFileSync(await (await zip).path())));
    expect(files.map(([name, bytes]) => [name, strFromU8(bytes)])).toEqual([
      ['A.ROT', rotText(34)],
      ['B.ROT', rotText(12)],
    ]);
    await expect(page).toHaveTitle('A.ROT – Manikin');

    const download = page.waitForEvent('download');
    await page.keyboard.press('ControlOrMeta+Shift+S');
    await expect(page.getByRole('textbox', { name: 'File name' })).toBeFocused();
    await page.keyboard.type('Stroll');
    await page.keyboard.press('Enter');
    expect((await download).suggestedFilename()).toBe('Stroll.ROT');
  });

  await test.step("the copy of a download is kept, and putting it off does not hide the first release's", async () => {
    const { index, parts } = releasedRecovery();
    const records = Object.entries(parts).map(([name, bytes]) => [`1-2/${name}`, bytes]);
    await page.evaluate(storeRecords, [...records, ['1-2', { id: '1-2', time: 1, index }]] as [string, unknown][]);
    await page.reload();
    await answer(page, /1 of 2.*were downloaded.*Stroll\.ROT/, 'Not now');
    await answer(page, /2 of 2.*hero\.manikin/, 'Recover');
    await expect.poll(() => speeds(page)).toMatchObject({ Walk: 1300, A: 4321 });
  });

  expect(errors).toEqual([]);
});

test('a served page saves in place and exports with its server stopped, and finds its work on another port', async ({
  context,
  page,
  scratch,
}) => {
  const errors: string[] = [];
  context.on('weberror', (error) => errors.push(error.error().message));
  page.on('dialog', (dialog) => void dialog.accept());
  // No test can answer the browser's own pickers, so they give real handles from its private file system.
  await context.addInitScript(() => {
    const folder = async () => (await navigator.storage.getDirectory()).getDirectoryHandle('hero', { create: true });
    const showSaveFilePicker = async ({ suggestedName }: { suggestedName: string }) =>
      (await folder()).getFileHandle(suggestedName, { create: true });
    Object.assign(window, { showDirectoryPicker: folder, showSaveFilePicker });
  });
  const onDisk = (name: string, contents?: string) =>
    page.evaluate(
      async (each) => {
        const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('hero', { create: true });
        const file = await folder.getFileHandle(each.name, { create: true });
        if (each.contents) await new Blob([each.contents]).stream().pipeTo(await file.createWritable());
        return (await file.getFile()).text();
      },
      { name, contents },
    );
  const serve = () => servePage(join(ROOT, 'dist/renderer'), { port: 0, recoveryFolder: scratch });
  const [first, second] = [await serve(), await serve()];
  const stop = ({ server }: typeof first) => server.close().closeAllConnections();

  try {
    await page.goto(first.address);
    await page.waitForFunction(() => window.manikin.framesDrawn() > 2);
    await onDisk('A.ROT', rotText());
    await page.keyboard.press('ControlOrMeta+Shift+O');
    await expect(page).toHaveTitle('A.ROT – Manikin');
    await setSpeed(page, 7);
    await expect.poll(() => readdirSync(scratch, { recursive: true }).join()).toContain('manifest.json');

    const other = await context.newPage();
    await other.goto(second.address);
    await answer(other, /Recover unsaved work.*A\.ROT/, 'Recover');
    await expect.poll(() => speeds(other)).toEqual({ A: 7 });
    await other.close();

    await setSpeed(page, 8);
    await page.reload();
    await answer(page, /1 of 2.*A\.ROT/, 'Recover');
    await expect.poll(() => speeds(page)).toEqual({ A: 8 });
    await page.waitForLoadState('networkidle');
    stop(first);
    await page.keyboard.press('ControlOrMeta+S');
    await expect(page.getByText('Saved A.ROT.')).toBeVisible();
    expect([await onDisk('A.ROT'), await onDisk('A.ROT.bak')]).toEqual([rotText(8), rotText()]);

    await page.keyboard.press('ControlOrMeta+K');
    await page.keyboard.type('Save project as');
    await page.keyboard.press('Enter');
    await expect(page.getByText('Saved A.manikin.')).toBeVisible();
    expect(await onDisk('A.manikin')).toContain('"speed": 8');

    const exported = page.waitForEvent('download');
    await page.keyboard.press('ControlOrMeta+E');
    await page
      .getByRole('dialog', { name: 'Export' })
      .getByRole('button', { name: /^Export/ })
      .click();
    const { issues, info } = await validateBytes(new Uint8Array(readFileSync(await (await exported).path())));
    expect([issues.numErrors, info.hasSkins]).toEqual([0, true]);
    expect(errors).toEqual([]);
  } finally {
    for (const each of [first, second]) stop(each);
  }
});

test('in a browser, an FBX finds the texture dropped with it, and compressed glTF shows', async ({ page, scratch }) => {
  await page.goto(server.resolvedUrls!.local[0]);
  await page.waitForFunction(() => window.manikin.framesDrawn() > 2);
  const [model, texture] = ['flag.fbx', 'cloth.png'].map((name) => join(scratch, name));
  writeFileSync(model, madeUpFlag({ path: 'C:\\art\\cloth.png' }).binary());
  writeFileSync(texture, await page.screenshot({ clip: { x: 0, y: 0, width: 8, height: 8 } }));
  await dropFiles(page, model, texture);
  const report = page.getByRole('dialog', { name: 'Imported' });
  await expect(report).toContainText('Wave', { timeout: 30_000 });
  await expect(report).not.toContainText('cloth.png');
  await answer(page, 'Imported', 'Done');
  await showsCompressedSquare(page, scratch);
});
