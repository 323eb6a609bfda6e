import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { madeUpRot } from '../../testing/madeUpRot.ts';
import { ELECTRON_SWITCHES, electronPath, ROOT } from '../support/electron.ts';
import { DEBUGGING, editorPage, expect, expectShowing, run, test } from './processes.ts';

test.skip(process.platform !== 'linux', 'This builds the Linux app.');

test('the unpacked app opens a file, saves it, and takes another from a second start', async ({
  scratch,
  userData,
  start,
}) => {
  const runtime = electronPath();
  const version = await run(runtime, ['-p', 'process.versions.electron'], {
    cwd: ROOT,
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  const settings = { electronDist: dirname(runtime), electronVersion: version.trim(), 'directories.output': scratch };
  const overrides = Object.entries(settings).map(([name, value]) => `--config.${name}=${value}`);
  await run('npm', ['run', 'package', '--', '--linux', 'dir', ...overrides], { cwd: ROOT });

  const original = madeUpRot('HC 3 900 1200');
  for (const name of ['FIRST.ROT', 'SECOND.ROT']) writeFileSync(join(scratch, name), original);
  const app = join(scratch, 'linux-unpacked/manikin-editor');
  const switches = [...ELECTRON_SWITCHES, `--user-data-dir=${userData}`];
  // Without the fuses, the first would make it a plain Node, and the second would open Node's inspector.
  const editor = start(app, [...switches, DEBUGGING, '--inspect=0', 'FIRST.ROT'], {
    cwd: scratch,
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  const page = await editorPage(editor);
  await expectShowing(page, 'FIRST');
  expect(editor.output()).not.toContain('Debugger listening');

  const speed = page.getByLabel('Speed', { exact: true });
  await speed.click();
  await speed.fill('1350');
  await speed.press('Enter');
  await page.keyboard.press('Control+s');
  await expect.poll(() => readFileSync(join(scratch, 'FIRST.ROT'), 'utf8')).toBe(original.replace('1200', '1350'));

  await run(app, [...switches, 'SECOND.ROT'], { cwd: scratch });
  await expectShowing(page, 'SECOND');
});
