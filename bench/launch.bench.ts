// From starting the process to a moving picture: the editor's playing figure against a bare window with one cube.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { ELECTRON_SWITCHES, electronPath, ROOT } from '../e2e/support/electron.ts';
import { percentile, report } from './measure.ts';

const ROUNDS = 7;

const scratch = mkdtempSync(join(tmpdir(), 'manikin-'));
const cubeFolder = join(scratch, 'page');

/** In ms. */
async function launchTime(contestant: 'editor' | 'cube', profile: string): Promise<number> {
  const userData = `--user-data-dir=${join(scratch, `${contestant}-${profile}`)}`;
  const env = { ...process.env, CUBE_PAGE: contestant === 'cube' ? join(cubeFolder, 'index.html') : undefined };
  const args = [...ELECTRON_SWITCHES, userData, join(ROOT, 'bench/launch/main.js')];
  const start = performance.now();
  const child = spawn(electronPath(), args, { env, stdio: ['ignore', 'pipe', 'ignore'], timeout: 60_000 });
  let time: number | undefined;
  child.stdout.on('data', (text) => {
    if (String(text).includes('moving')) time = performance.now() - start;
  });
  await once(child, 'close');
  if (time === undefined) throw new Error(`The ${contestant} never moved. This needs a display.`);
  return time;
}

/** The two take turns, and each one's median counts. */
async function compare(label: string, profileOf: (round: number) => string): Promise<void> {
  const times = { editor: [] as number[], cube: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of ['editor', 'cube'] as const) times[name].push(await launchTime(name, profileOf(round)));
  }
  const [editor, cube] = [times.editor, times.cube].map((each) => percentile(each, 0.5));
  report(`${label}, to a playing figure`, editor, 'ms');
  report(`${label}, to a bare window's cube`, cube, 'ms');
  report(`${label}, against the cube`, editor / cube, 'times', { atMost: 1.5 });
}

try {
  execFileSync(process.execPath, ['build/build.js', 'renderer', 'electron'], { cwd: ROOT, stdio: 'inherit' });
  await build({
    root: join(ROOT, 'bench/launch'),
    configFile: false,
    base: './',
    logLevel: 'error',
    build: { outDir: cubeFolder },
  });
  await compare('First launch', String);
  await compare('Later launch', () => '0');
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
