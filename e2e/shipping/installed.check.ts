import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { madeUpRot } from '../../testing/madeUpRot.ts';
import { electronPath, ROOT } from '../support/electron.ts';
import { DEBUGGING, editorPage, expect, expectShowing, run, test } from './processes.ts';

test.skip(process.platform === 'win32', 'These use a shell script and process groups.');

const SERVED = /served at (http:\/\/127\.0\.0\.1:\d+\/)/;

const GAME = `
import { readFileSync } from 'node:fs';
import { buildClip, Controller, evaluateRot, openClip, readRot } from 'manikin/core';
import { importClips } from 'manikin/import';
const { clips } = await importClips(readFileSync('step.fbx'), 'step.fbx');
console.log(openClip(buildClip(clips[0].source)).duration, evaluateRot(readRot(readFileSync('STEP.ROT'), 'STEP.ROT'), 450).current, openClip(readFileSync('built/STEP.clip')).loop, typeof Controller);
`;

const TYPED_GAME = `
import { type Clip, openClip, readRot } from 'manikin/core';
export const clip: Clip = openClip(new Uint8Array());
import { importClips } from 'manikin/import';
export const imported = importClips(new Uint8Array(), 'a.glb', { rootMotion: 'extract' });
// @ts-expect-error The types are real, and not \`any\`.
export const frames: string = readRot(new Uint8Array(), 'A.ROT').frameCount;
`;

/** The environment in which `manikin` starts an Electron that a test can drive. */
function drivenElectron(scratch: string, userData: string): NodeJS.ProcessEnv {
  const folder = join(scratch, 'driven');
  mkdirSync(folder);
  const script = `#!/bin/sh\nexec "${electronPath()}" ${DEBUGGING} --user-data-dir="${userData}" "$@"\n`;
  writeFileSync(join(folder, 'electron'), script, { mode: 0o755 });
  return { ELECTRON_OVERRIDE_DIST_PATH: folder };
}

async function packTarball(folder: string): Promise<string> {
  const listing = await run('npm', ['pack', '--json', '--pack-destination', folder], { cwd: ROOT });
  return join(folder, JSON.parse(listing)[0].filename);
}

const SOURCES = { 'the tarball': packTarball, 'a git URL': () => `git+${pathToFileURL(ROOT)}` };

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the command, the editor and the core work`, async ({
    scratch,
    userData,
    start,
    page,
  }) => {
    const place = { cwd: scratch };
    const files = {
      'package.json': '{ "type": "module" }',
      'STEP.ROT': madeUpRot(),
      'game.js': GAME,
      'typed.ts': TYPED_GAME,
    };
    for (const [file, text] of Object.entries(files)) writeFileSync(join(scratch, file), text);
    await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', await source(scratch)], place);

    const manikin = join(scratch, 'node_modules/.bin/manikin');
    await run(manikin, ['convert', 'STEP.ROT', '-o', 'step.glb'], place);
    expect(readFileSync(join(scratch, 'step.glb'), 'latin1')).toMatch(/^glTF/);
    await run(manikin, ['convert', 'STEP.ROT', '-o', 'step.fbx'], place);
    await run(manikin, ['build', 'STEP.ROT', '-o', 'built'], place);
    expect(readdirSync(join(scratch, 'built'))).toContain('STEP.skeleton');

    expect(await run(process.execPath, ['game.js'], place)).toBe('0.8999999761581421 1 true function\n');
    const tsc = join(ROOT, 'node_modules/.bin/tsc');
    await run(tsc, ['--strict', '--noEmit', '--module', 'nodenext', 'typed.ts'], place);

    const core = readFileSync(join(scratch, 'node_modules/manikin/dist/core/index.js'), 'base64');
    const inBrowser = `import('data:text/javascript;base64,${core}').then(({ readRot }) => readRot(new TextEncoder().encode('I 1 0 7 1 ${'0 '.repeat(13)}'), 'A').speed)`;
    expect(await page.evaluate(inBrowser)).toBe(7);

    const editor = start(manikin, ['STEP.ROT'], { ...place, env: drivenElectron(scratch, userData) });
    await expectShowing(await editorPage(editor), 'STEP');
  });
}

test('`npm start` alone opens the editor in a fresh clone, or else serves it', async ({
  scratch,
  userData,
  start,
  page,
}) => {
  const clone = join(scratch, 'clone');
  await run('git', ['clone', '--quiet', ROOT, clone], { cwd: scratch });
  writeFileSync(join(clone, 'docs/STEP.ROT'), madeUpRot());
  const env = { ...drivenElectron(scratch, userData), NODE_ENV: 'production' };
  const editor = start('npm', ['start', '--', 'STEP.ROT'], { cwd: join(clone, 'docs'), env });
  await expectShowing(await editorPage(editor), 'STEP');

  await test.step('with no display', async () => {
    const served = start('npm', ['start', '--silent'], { cwd: clone, env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
    await page.goto(await served.says(SERVED));
    expect(served.output()).toMatch(/^There is no display.*\n$/);
    await expectShowing(page, 'Walk');
  });

  await test.step('where Electron cannot be downloaded', async () => {
    const mirror = createServer((_, response) => response.writeHead(404).end()).unref();
    await once(mirror.listen(0, '127.0.0.1'), 'listening');
    const address = `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`;
    const offline = {
      ELECTRON_OVERRIDE_DIST_PATH: undefined,
      ELECTRON_MIRROR: address,
      npm_config_electron_mirror: address,
      electron_config_cache: scratch,
    };
    const served = start('npm', ['start', '--silent'], { cwd: clone, env: offline });
    expect((await fetch(await served.says(SERVED))).status).toBe(200);
    expect(served.output()).toMatch(/^Electron could not be downloaded.*\n$/);
    mirror.close();
  });
});
