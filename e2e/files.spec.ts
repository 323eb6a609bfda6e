import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { writeProject } from '../shared/formats/project/write.ts';
import { everythingProject } from '../testing/everythingProject.ts';
import { madeUpRot } from '../testing/madeUpRot.ts';
import { lacksSmallDisks, withSmallDisk } from '../testing/smallDisk.ts';
import { ELECTRON_SWITCHES, electronPath, ROOT } from './support/electron.ts';
import { answer, dropFiles, rotText, setSpeed, speeds, textOf, writeIn } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';

test('files open by command line, dialog, drop and second instance, and a bad one stops nothing', async ({
  launch,
  scratch,
  userData,
}) => {
  const folder = join(scratch, 'legacy');
  fs.mkdirSync(folder);
  writeIn(folder, 'A.ROT');
  writeIn(folder, 'BAD.ROT', rotText().replace('1007', 'oops'));
  writeIn(folder, 'notes.txt', 'not a sequence');
  const c = writeIn(folder, 'c.rot');
  const { page, ...editor } = await launch({ paths: [folder] });
  await expect(page.getByRole('alert')).toContainText(/BAD\.ROT, line 3: "oops"/);
  await expect(page).toHaveTitle('A.ROT – Manikin');
  expect(await speeds(page)).toEqual({ A: 0, c: 0 });

  await test.step('opening a file again selects it', async () => {
    await editor.answerOpen(c);
    await page.keyboard.press('ControlOrMeta+O');
    await expect(page).toHaveTitle('c.rot – Manikin');
    expect(await speeds(page)).toEqual({ A: 0, c: 0 });
    expect(await editor.shownDialogs()).toHaveLength(1);
  });

  await test.step('several bad files are listed, and names stay text', async () => {
    const markup = writeIn(scratch, "&lt;b&gt; 'x' 歩く.ROT");
    await dropFiles(page, writeIn(scratch, 'x.manikin', '{'), join(folder, 'notes.txt'), markup);
    await answer(page, /2 files could not be opened.*notes\.txt.*x\.manikin/, 'OK');
    await expect(page).toHaveTitle("&lt;b&gt; 'x' 歩く.ROT – Manikin");
  });

  await test.step('a second instance hands over its files and ends', async () => {
    writeIn(scratch, 'D.ROT');
    const args = [...ELECTRON_SWITCHES, `--user-data-dir=${userData}`, ROOT, 'D.ROT'];
    const [code] = await once(spawn(electronPath(), args, { cwd: scratch, stdio: 'ignore' }), 'exit');
    expect(code).toBe(0);
    await expect(page).toHaveTitle('D.ROT – Manikin');
  });

  await test.step("macOS's open-file event opens a file", async () => {
    const path = writeIn(scratch, 'E.ROT');
    await editor.app.evaluate(({ app }, file) => app.emit('open-file', { preventDefault() {} }, file), path);
    await expect(page).toHaveTitle('E.ROT – Manikin');
  });

  await test.step('recent files and the window are remembered', async () => {
    const bounds = { x: 20, y: 30, width: 1100, height: 700 };
    const closed = editor.app.waitForEvent('close');
    await editor.app.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to), bounds);
    await expect.poll(() => page.evaluate(() => outerWidth)).toBe(bounds.width);
    await editor.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await closed;
    const next = await launch({ size: null });
    await expect(next.page).toHaveTitle('Untitled – Manikin');
    expect(await next.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())).toEqual(
      bounds,
    );
    await next.menu('file.recent2');
    await expect(next.page).toHaveTitle('D.ROT – Manikin');
  });
});

test('saving one sequence leaves the others as they were (Blockbench 515)', async ({ launch, scratch }) => {
  const [a, b] = [writeIn(scratch, 'A.ROT'), writeIn(scratch, 'B.ROT')];
  const old = writeIn(scratch, 'OLD.ROT', madeUpRot('C 1 500 0 3', 24));
  const { page, ...editor } = await launch({ paths: [scratch] });
  const select = async (path: string) => {
    await editor.answerOpen(path);
    await editor.menu('file.open');
    await expect(page).toHaveTitle(new RegExp(path.slice(scratch.length + 1)));
  };
  await expect(page).toHaveTitle('A.ROT – Manikin');
  await setSpeed(page, 5);
  await expect(page).toHaveTitle('• A.ROT – Manikin');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(page).toHaveTitle('A.ROT – Manikin');
  await setSpeed(page, 11);
  await select(b);
  await setSpeed(page, 22);
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.getByText('Saved B.ROT.')).toBeVisible();
  expect([a, b, `${b}.bak`].map(textOf)).toEqual([rotText(), rotText(22), rotText()]);
  await expect(page).toHaveTitle('• B.ROT – Manikin');

  await test.step('a change by another program is noticed first', async () => {
    fs.writeFileSync(a, rotText(99));
    await editor.menu('file.saveAll');
    await answer(page, 'A.ROT has changed on disk', 'Cancel');
    expect(textOf(a)).toBe(rotText(99));
    await editor.menu('file.saveAll');
    await answer(page, 'A.ROT has changed on disk', 'Overwrite');
    await expect(page).toHaveTitle('B.ROT – Manikin');
    expect([a, `${a}.bak`].map(textOf)).toEqual([rotText(11), rotText(99)]);
  });

  await test.step('an older dialect becomes H, and says so', async () => {
    await select(old);
    await editor.menu('file.save');
    await expect(page.getByText('Saved OLD.ROT in the H dialect')).toBeVisible();
    expect(textOf(old)).toMatch(/^HC 1 500 0\r\n/);
  });

  await test.step('a name typed without its extension asks before replacing a file', async () => {
    await editor.answerSave(join(scratch, 'B'));
    await editor.menu('file.saveAs');
    await expect.poll(async () => (await editor.shownDialogs()).at(-1)?.message).toContain('B.ROT already exists');
    expect(textOf(b)).toBe(rotText(22));
    await editor.answerSave(join(scratch, 'B'));
    await editor.answerMessage('Replace');
    await editor.menu('file.saveAs');
    await expect.poll(() => textOf(b)).toBe(textOf(old));
    await expect(page).toHaveTitle('• B.ROT – Manikin');
    await editor.answerSave(join(scratch, 'all.manikin'));
  });

  await test.step('closing asks first', async () => {
    await select(a);
    await setSpeed(page, 33);
    await expect(page).toHaveTitle('• A.ROT – Manikin');
    await editor.menu('file.new');
    await answer(page, /Save your changes.*A\.ROT/, 'Cancel');
    const closed = editor.app.waitForEvent('close');
    await editor.app.evaluate(({ app }) => app.quit());
    await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click({ noWaitAfter: true });
    await closed;
    expect(textOf(a)).toBe(rotText(33));
  });
});

test('a project keeps everything, and .ROT says first what it cannot hold', async ({ launch, scratch }) => {
  const { page, ...editor } = await launch();
  await expect(page).toHaveTitle('Untitled – Manikin');
  await editor.menu('library.rename');
  await expect(page.locator('input:focus')).toBeVisible();
  await page.keyboard.insertText('../<img src=x onerror=boom()>"歩く"');
  await page.keyboard.press('Enter');
  await expect(page).toHaveTitle('• Untitled – Manikin');
  const project = await page.evaluate(() => window.manikin.project());

  await editor.answerSave(join(scratch, 'hero'));
  await editor.menu('file.save');
  await expect(page).toHaveTitle('hero.manikin – Manikin');
  expect((await editor.shownDialogs())[0].defaultPath).toMatch(/[/\\]____img src=x onerror=boom\(\)__歩く_\.manikin$/);
  await editor.menu('file.new');
  await expect.poll(() => speeds(page)).toEqual({});
  await editor.menu('file.recent1');
  await expect(page).toHaveTitle('hero.manikin – Manikin');
  expect(await page.evaluate(() => window.manikin.project())).toEqual(project);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);

  await dropFiles(page, writeIn(scratch, 'all.manikin', writeProject(everythingProject())));
  await expect(page).toHaveTitle('all.manikin – Manikin');
  const saveAsRot = async (name: string, told: RegExp, button: string) => {
    await editor.answerSave(join(scratch, name));
    await editor.menu('file.saveRotAs');
    await answer(page, told, button);
  };
  await saveAsRot('walk.ROT', /Curves will be baked.*1 event will be left out/, 'Cancel');
  expect(textOf(join(scratch, 'walk.ROT'))).toBeNull();
  await saveAsRot('walk.ROT', /cannot hold all of "Walk"/, 'Save as .ROT');
  await expect(page).toHaveTitle('walk.ROT – Manikin');

  await test.step('the same losses are not asked about twice, and Save writes both files', async () => {
    await setSpeed(page, 777);
    await editor.menu('file.save');
    await expect.poll(() => textOf(join(scratch, 'walk.ROT'))).toMatch(/^HS 4 1000 777\r\n/);
    expect(textOf(join(scratch, 'all.manikin'))).toContain('777');
  });

  await test.step('a folder is made, filled by dragging, collapsed from the keyboard and saved', async () => {
    const rows = page.getByRole('listbox', { name: 'Sequences' }).getByRole('option');
    await page.getByRole('button', { name: 'New folder' }).click();
    await expect(page.getByRole('textbox', { name: 'Folder name' })).toBeFocused();
    await page.keyboard.type('Jumps');
    await page.keyboard.press('Enter');
    await rows.filter({ hasText: 'Hop' }).click();
    await page.keyboard.press('Shift+ArrowDown');
    await rows.filter({ hasText: 'Hop' }).dragTo(rows.first());
    await expect(rows).toHaveText([/^Jumps 2/, /^Hop/, /^Raw/, /^Walk/, /波/, /^Nod/]);
    await rows.nth(1).click();
    for (const key of ['ArrowUp', 'ArrowLeft']) await page.keyboard.press(key);
    await expect(rows).toHaveCount(4);
    await editor.menu('file.saveAll');
    await expect.poll(() => textOf(join(scratch, 'all.manikin'))).toContain('"collapsedFolders": ["Jumps"]');
  });

  await test.step('another rig is retargeted, with the error of each limb told first', async () => {
    await page.getByRole('option', { name: /Nod/ }).click();
    await saveAsRot(
      'nod.ROT',
      /retargeted to the classic figure.*arm: off by up to [\d.]+° and \d+ mm/,
      'Save as .ROT',
    );
    await expect.poll(() => textOf(join(scratch, 'nod.ROT'))).toMatch(/^HI 4 300 /);
    await expect(page).toHaveTitle('all.manikin – Manikin');
  });
});

test('a vanished folder, a full disk and a read-only one each give a message and lose no work', async ({
  launch,
  scratch,
}) => {
  test.skip(lacksSmallDisks(), 'This system cannot mount a small disk for one process.');
  const [gone, full, locked] = ['gone', 'full', 'locked'].map((name) => join(scratch, name));
  for (const folder of [gone, full, locked]) fs.mkdirSync(folder);
  const command = [...withSmallDisk(full), ...withSmallDisk(locked, 'ro'), electronPath(), '--no-sandbox'];
  const executablePath = writeIn(scratch, 'start', `#!/bin/sh\nexec '${command.join("' '")}' "$@"\n`);
  fs.chmodSync(executablePath, 0o755);
  const { page, ...editor } = await launch({ executablePath, paths: [writeIn(gone, 'A.ROT')] });
  await expect(page).toHaveTitle('A.ROT – Manikin');
  await setSpeed(page, 5);
  fs.rmSync(gone, { recursive: true });
  writeIn(`/proc/${await editor.app.evaluate(() => process.pid)}/root${full}`, 'filler', new Uint8Array(64 * 1024));

  for (const folder of [full, locked, scratch]) await editor.answerSave(join(folder, 'A.ROT'));
  await editor.menu('file.save');
  for (const cause of ['its folder does not exist', 'the disk is full', 'the disk is read-only']) {
    await expect(page).toHaveTitle('• A.ROT – Manikin');
    await answer(page, `A.ROT: cannot be written: ${cause}`, 'Save elsewhere…');
  }
  await expect(page).toHaveTitle('A.ROT – Manikin');
  expect(textOf(join(scratch, 'A.ROT'))).toBe(rotText(5));
});
