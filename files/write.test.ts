import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratchFolder.ts';
import { lacksSmallDisks, withSmallDisk } from '../testing/smallDisk.ts';
import { backUp, writeAtomically, writeIntoFolder, writeOutputs } from './write.ts';

const bytes = (text) => new TextEncoder().encode(text);
const onWindows = process.platform === 'win32';

function oldFile() {
  const folder = scratchFolder();
  const path = join(folder, 'WALK.ROT');
  fs.writeFileSync(path, 'old');
  return { folder, path };
}

test('replaces a file, and leaves nothing else behind', async () => {
  const { folder, path } = oldFile();
  await writeAtomically(path, bytes('new'));
  expect(fs.readFileSync(path, 'utf8')).toBe('new');
  expect(fs.readdirSync(folder)).toEqual(['WALK.ROT']);
});

test('writes an empty file, and one with the longest name', async () => {
  const path = join(scratchFolder(), `${'歩'.repeat(83)}.ROT`);
  await writeAtomically(path, new Uint8Array());
  expect(fs.statSync(path).size).toBe(0);
});

test.skipIf(onWindows)('writes through a link, and keeps the mode', async () => {
  const { folder, path } = oldFile();
  fs.chmodSync(path, 0o640);
  fs.symlinkSync(path, join(folder, 'link'));
  await writeAtomically(join(folder, 'link'), bytes('new'));
  expect(fs.readFileSync(path, 'utf8')).toBe('new');
  expect(fs.statSync(path).mode & 0o777).toBe(0o640);
});

test('a vanished folder gives a message, and is not made again', async () => {
  const folder = scratchFolder();
  await expect(writeAtomically(join(folder, 'gone/A.ROT'), bytes('new'))).rejects.toThrow(
    'A.ROT: cannot be written: its folder does not exist.',
  );
  expect(fs.readdirSync(folder)).toEqual([]);
});

test.each([['../up'], ['a/b'], ['..'], [''], ['a\0b'], ['WALK.clip'], ['e\u0301']])(
  'the name %j cannot leave its folder or land on another',
  async (name) => {
    const outer = scratchFolder();
    fs.mkdirSync(join(outer, 'inner'));
    const files = ['walk.clip', '\u00e9', name].map((each) => ({ name: each, bytes: bytes('x') }));
    await expect(writeIntoFolder(join(outer, 'inner'), files)).rejects.toThrow(/plain file name|would have this name/);
    expect(fs.readdirSync(outer, { recursive: true })).toEqual(['inner']);
  },
);

test('files that belong together are all left as they were if one fails, or the work is stopped', async () => {
  const { folder, path } = oldFile();
  fs.mkdirSync(join(folder, 'in the way'));
  const outputs = (name) => [path, join(folder, name)].map((each) => ({ path: each, bytes: bytes('new') }));
  await expect(writeOutputs(outputs('in the way'))).rejects.toThrow('it is not a file');
  const stopping = new AbortController();
  const [first, second] = outputs('B.ROT');
  const stopsWhenStaged = Object.defineProperty({ path: second.path }, 'bytes', {
    get: () => stopping.abort() ?? second.bytes,
  });
  await expect(writeOutputs([first, stopsWhenStaged], stopping.signal)).rejects.toThrow();
  expect([fs.readFileSync(path, 'utf8'), fs.readdirSync(folder).sort()]).toEqual(['old', ['WALK.ROT', 'in the way']]);
});

test("a GLB written without a graph takes away our old one, and nobody else's", async () => {
  const folder = scratchFolder();
  fs.writeFileSync(join(folder, 'a.glb.graph.json'), '{ "format": "manikin-graph" }');
  fs.writeFileSync(join(folder, 'b.glb.graph.json'), '{ "format": "theirs" }');
  for (const name of ['a.glb', 'b.glb']) await writeAtomically(join(folder, name), bytes('new'));
  expect(fs.readdirSync(folder).sort()).toEqual(['a.glb', 'b.glb', 'b.glb.graph.json']);
});

test.skipIf(onWindows)('no backup replaces or repeats another, and a private file stays private', async () => {
  const { folder, path } = oldFile();
  fs.chmodSync(path, 0o600);
  for (const text of ['second', 'third', 'old', 'fourth', 'fourth']) {
    await backUp(path, bytes(text));
    await writeAtomically(path, bytes(text));
  }
  const kept = fs.readdirSync(folder).sort();
  expect(kept.map((name) => fs.readFileSync(join(folder, name), 'utf8'))).toEqual(['fourth', 'old', 'second', 'third']);
  expect(fs.statSync(`${path}.bak`).mode & 0o777).toBe(0o600);
});

describe.skipIf(onWindows)('in a process of its own', () => {
  const outDir = fs.mkdtempSync(join(tmpdir(), 'manikin-'));
  const saver = join(outDir, 'saver.mjs');

  beforeAll(() =>
    build({
      configFile: false,
      logLevel: 'error',
      ssr: { noExternal: true },
      build: {
        ssr: join(import.meta.dirname, '../testing/saver.ts'),
        outDir,
        rolldownOptions: { output: { entryFileNames: 'saver.mjs' } },
      },
    }),
  );
  afterAll(() => fs.rmSync(outDir, { recursive: true }));

  test.each([
    ['folder', 0o555, 0o666],
    ['file', 0o777, 0o444],
  ])('a read-only %s gives a message, and leaves the old file (Blockbench 515)', (_, folderMode, fileMode) => {
    const { folder, path } = oldFile();
    fs.chmodSync(path, fileMode);
    fs.chmodSync(folder, folderMode);
    const { stderr } = spawnSync(process.execPath, [saver, path, '100', 'unprivileged'], {
      encoding: 'utf8',
      timeout: 20_000,
    });
    expect(stderr).toBe('InputError: WALK.ROT: cannot be written: it or its folder is read-only.');
    expect(fs.readFileSync(path, 'utf8')).toBe('old');
    expect(fs.readdirSync(folder)).toEqual(['WALK.ROT']);
  });

  test.skipIf(lacksSmallDisks())('a disk that fills in mid-write gives a message, and leaves the old file', () => {
    const folder = scratchFolder();
    const [command, ...args] = withSmallDisk(folder);
    const script = 'cd "$0"; echo old > WALK.ROT; "$@" WALK.ROT 100000; cat WALK.ROT; ls -A';
    const result = spawnSync(command, [...args, 'sh', '-c', script, folder, process.execPath, saver], {
      encoding: 'utf8',
      timeout: 20_000,
    });
    expect(result.stderr).toBe('InputError: WALK.ROT: cannot be written: the disk is full.');
    expect(result.stdout).toBe('.old\nWALK.ROT\n');
  });

  test('killed at random moments during 200 saves, it never leaves a damaged or missing file', async () => {
    const size = 1 << 18;
    const folder = scratchFolder();
    const path = join(folder, 'WALK.ROT');
    fs.writeFileSync(path, new Uint8Array(size));
    const versions = new Set();
    for (const delay of fc.sample(fc.noBias(fc.integer({ min: 0, max: 15 })), 200)) {
      const child = spawn(process.execPath, [saver, path, String(size)]);
      await once(child.stdout, 'data');
      setTimeout(() => child.kill('SIGKILL'), delay);
      expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
      const left = fs.readFileSync(path);
      expect(left.equals(Buffer.alloc(size, left[0]))).toBe(true);
      versions.add(left[0]);
    }
    // Saves did finish, and kills did land in the middle of others.
    expect(versions.size).toBeGreaterThan(1);
    expect(fs.readdirSync(folder).filter((name) => name.endsWith('.tmp')).length).toBeGreaterThan(10);
  }, 300_000);
});
