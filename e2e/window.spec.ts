import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import { undoLabel } from './support/controls.ts';
import { ELECTRON_SWITCHES, SOFTWARE_GRAPHICS } from './support/electron.ts';
import { rotText, setSpeed, speeds, textOf, writeIn } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';
import { sequenceFacts } from './support/timeline.ts';

test('the page is confined to its window and to the files that the user chose', async ({ launch, scratch }) => {
  const requests: unknown[] = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const path = writeIn(scratch, 'private.ROT');
  const { page, app } = await launch();

  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
    webSecurity: true,
  });

  const attempts = await page.evaluate(
    async (urls) => {
      document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
      const fetched = await Promise.allSettled(urls.map((url) => fetch(url, { mode: 'no-cors' })));
      return {
        globals: ['require', 'process', 'ran'].filter((name) => name in window),
        fetched: fetched.map(({ status }) => status),
        window: window.open(urls[0]),
        permission: await Notification.requestPermission(),
      };
    },
    [address, pathToFileURL(path).href],
  );
  expect(attempts).toEqual({ globals: [], fetched: ['rejected', 'rejected'], window: null, permission: 'denied' });
  await expect(app.evaluate(({ session }, url) => session.defaultSession.fetch(url), address)).rejects.toThrow(
    'BLOCKED',
  );

  const replies = await page.evaluate((file) => {
    const { call } = window.manikinHost;
    return Promise.all([
      call('read', [file]),
      call('save', [file, new Uint8Array(1)]),
      call('discardRecovery', ['..']),
      call('read', ['0'.repeat(32)]),
      call('constructor', []),
    ]);
  }, path);
  expect(replies.map(({ error }) => error)).toEqual([
    'The arguments of read are not valid.',
    'The arguments of save are not valid.',
    'The arguments of discardRecovery are not valid.',
    'No such file was chosen.',
    'The host has no such call.',
  ]);
  expect(await page.evaluate(() => window.manikinHost.drop([new File([], 'private.ROT')]))).toEqual({ value: [] });

  const wasStopped = await app.evaluate(({ BrowserWindow }, url) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    void webContents.executeJavaScript(`location.href = '${url}'`);
    return new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
  }, address);
  expect(wasStopped).toBe(true);
  expect(app.windows()).toHaveLength(1);
  expect(requests).toEqual([]);
  expect(textOf(path)).toBe(rotText());
  server.close();
});

test('it draws with no graphics switches, and takes real keys: a shortcut once, a menu item, and those typed as a dialog loads', async ({
  launch,
  scratch,
}) => {
  const switches = ELECTRON_SWITCHES.filter((each) => !SOFTWARE_GRAPHICS.includes(each));
  const { page, app } = await launch({ switches, paths: [writeIn(scratch, 'A.ROT')] });
  await expect(page).toHaveTitle('A.ROT – Manikin');
  await expect.poll(() => page.evaluate(() => window.manikin.framesDrawn())).toBeGreaterThan(0);

  // Unlike Playwright's keys, these go on to the native menu if the page leaves them.
  const pressNatively = (keyCode: string, modifiers: 'control'[] = []) =>
    app.evaluate(
      ({ BrowserWindow }, key) => {
        const { webContents } = BrowserWindow.getAllWindows()[0];
        for (const type of ['keyDown', 'keyUp'] as const) webContents.sendInputEvent({ type, ...key });
      },
      { keyCode, modifiers },
    );
  for (const speed of [1, 2, 3]) await setSpeed(page, speed);
  const undoItem = () => app.evaluate(({ Menu }) => Menu.getApplicationMenu()?.getMenuItemById('edit.undo')?.enabled);
  await expect.poll(undoItem).toBe(true);
  await pressNatively('Z', ['control']);
  await expect.poll(() => speeds(page)).toEqual({ A: 2 });
  const field = page.getByRole('textbox', { name: 'Speed', exact: true });
  await field.focus();
  await page.keyboard.type('7');
  await pressNatively('Z', ['control']);
  await expect(field).toHaveValue('2');
  expect(await speeds(page)).toEqual({ A: 2 });

  // Nothing waits here, so these keys come before the palette's code, and then before that of Subdivide.
  const before = (await sequenceFacts(page)).frameCount;
  await page.keyboard.press('ControlOrMeta+k');
  await Promise.all([...'subdivx', 'Backspace', 'Enter', '3', 'NumpadEnter'].map((key) => page.keyboard.press(key)));
  await expect.poll(() => undoLabel(page)).toBe('Subdivide frames');
  expect((await sequenceFacts(page)).frameCount).toBe(3 * before);

  if (process.platform !== 'linux') return;
  // Only the X server's own key events reach a native menu. Alt, Right, Down, Enter chooses Edit > Undo.
  const xdotool = (...args: string[]) => execFileSync('xdotool', args);
  await expect.poll(undoItem).toBe(true);
  const id = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].getNativeWindowHandle().readUInt32LE(),
  );
  xdotool('windowfocus', '--sync', String(id));
  await expect.poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isFocused())).toBe(true);
  xdotool('key', '--delay', '300', 'alt', 'Right', 'Down', 'Return');
  await expect.poll(() => undoLabel(page)).toBe('Set speed');
});
