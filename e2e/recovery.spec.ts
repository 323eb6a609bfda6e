import { answer, recoveryCopies, rotText, setSpeed, speeds, textOf, writeIn } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';

test('work killed in mid-edit is recovered as unsaved, and kept until it is saved (Blockbench 2684)', async ({
  launch,
  scratch,
  userData,
}) => {
  const [a, b] = [writeIn(scratch, 'A.ROT'), writeIn(scratch, 'B.ROT')];
  const first = await launch({ paths: [scratch] });
  await expect(first.page).toHaveTitle('A.ROT – Manikin');
  // The edits never pause, so a copy that waited for a lull would never be written.
  let speed = 0;
  const keepEditing = async () => {
    await setSpeed(first.page, ++speed);
    return recoveryCopies(userData).length;
  };
  await expect.poll(keepEditing, { intervals: [20] }).toBe(1);
  await setSpeed(first.page, 4321);
  await expect.poll(() => recoveryCopies(userData)[0]).toContain('"speed": 4321');
  const field = (await first.page.getByRole('textbox', { name: 'Speed', exact: true }).boundingBox())!;
  await first.page.mouse.move(field.x + 5, field.y + 5);
  await first.page.mouse.down();
  await first.page.mouse.move(field.x + 40, field.y + 5, { steps: 3 });
  await first.kill();

  const second = await launch();
  await answer(second.page, /Recover unsaved work.*A\.ROT/, 'Not now');
  await second.menu('file.recover');
  await answer(second.page, 'Recover unsaved work', 'Recover');
  await expect(second.page).toHaveTitle('• A.ROT – Manikin');
  await second.kill();

  const third = await launch();
  await answer(third.page, 'Recover unsaved work', 'Recover');
  await expect(third.page.getByText('Your work is recovered')).toBeVisible();
  expect(await speeds(third.page)).toEqual({ A: 4321, B: 0 });
  expect(textOf(a)).toBe(rotText());
  expect(recoveryCopies(userData)).not.toEqual([]);
  await third.menu('file.saveAll');
  await expect(third.page).toHaveTitle('A.ROT – Manikin');
  await expect(third.page.getByText('Saved A.ROT.')).toBeVisible();
  expect([a, b].map(textOf)).toEqual([rotText(4321), rotText()]);
});

test('a crashed page gives a message, and its work is offered again', async ({ launch, scratch, userData }) => {
  const { page, ...editor } = await launch({ paths: [writeIn(scratch, 'A.ROT')] });
  await expect(page).toHaveTitle('A.ROT – Manikin');
  await setSpeed(page, 42);
  await expect.poll(() => recoveryCopies(userData)).toHaveLength(1);
  await editor.app.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const reloaded = new Promise<void>((resolve) => webContents.once('did-finish-load', resolve));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await reloaded;
  });
  expect(await editor.shownDialogs()).toMatchObject([{ message: 'The editor stopped unexpectedly.' }]);

  // Playwright gives up on a page that has crashed, so the new one is reached through its window.
  const inPage = (script: string) =>
    editor.app.evaluate(
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      script,
    );
  const press = async (label: string) => {
    const button = `[...document.querySelectorAll('button')].find((each) => each.textContent === "${label}")`;
    await expect.poll(() => inPage(`Boolean(${button})`)).toBe(true);
    await inPage(`${button}.click()`);
  };
  await press('Recover');
  await expect.poll(() => inPage('[document.title, manikin.sequence().speed]')).toEqual(['• A.ROT – Manikin', 42]);

  await test.step('giving up the changes removes the copy', async () => {
    await editor.menu('file.new');
    await press("Don't save");
    await expect.poll(() => recoveryCopies(userData)).toEqual([]);
  });
});
