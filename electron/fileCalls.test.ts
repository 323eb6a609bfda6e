import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratchFolder.ts';
import { fileCalls } from './fileCalls.ts';
import { Grants } from './grants.ts';
import { Settings } from './settings.ts';

const bytes = (text) => new TextEncoder().encode(text);
const contents = (folder) =>
  Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(join(folder, name), 'utf8')]));

async function opened(folder = scratchFolder(), name = 'A.ROT', userData = scratchFolder()) {
  const path = join(folder, name);
  if (!fs.existsSync(path)) fs.writeFileSync(path, 'original');
  const grants = new Grants();
  const calls = fileCalls(grants, new Settings(join(userData, 'settings.json')));
  return { folder, path, grants, calls, handle: (await grants.grant(path)).handle };
}

test('the first overwrite keeps a backup, and later runs never replace it', async () => {
  const { folder, calls, handle } = await opened();
  await calls.save(handle, bytes('one'));
  await calls.save(handle, bytes('two'));
  expect(contents(folder)).toEqual({ 'A.ROT': 'two', 'A.ROT.bak': 'original' });
  await (await opened(folder)).calls.save(handle, bytes('three'));
  expect(contents(folder)).toEqual({ 'A.ROT': 'three', 'A.ROT.bak': 'original', 'A.ROT.bak2': 'two' });
});

test('saving the same bytes needs no backup', async () => {
  const { folder, calls, handle } = await opened();
  await calls.save(handle, bytes('original'));
  expect(contents(folder)).toEqual({ 'A.ROT': 'original' });
});

test("another program's change is noticed, whatever its size and date, and backed up", async () => {
  const { folder, path, calls, handle } = await opened();
  const version = await calls.save(handle, bytes('ours'));
  expect(await calls.versionOnDisk(handle)).toBe(version);
  const { atime, mtime } = fs.statSync(path);
  fs.writeFileSync(path, 'them');
  fs.utimesSync(path, atime, mtime);
  expect(await calls.versionOnDisk(handle)).not.toBe(version);
  await calls.save(handle, bytes('ours again'));
  expect(contents(folder)['A.ROT.bak2']).toBe('them');
  fs.rmSync(path);
  expect(await calls.versionOnDisk(handle)).toBeNull();
});

test.skipIf(process.platform === 'win32')('one file has one handle, however it is reached', async () => {
  const { folder, grants, handle } = await opened();
  fs.symlinkSync(folder, join(folder, 'link'));
  expect((await grants.grant(join(folder, 'link/A.ROT'))).handle).toBe(handle);
});

test('a handle allows only what it was given for', async () => {
  const { folder, grants, calls, handle } = await opened(scratchFolder(), 'notes.txt');
  const files = [{ name: 'B.glb', bytes: bytes('x') }];
  await expect(calls.read('0'.repeat(32))).rejects.toThrow('No such file was chosen');
  await expect(calls.save(handle, bytes('x'))).rejects.toThrow('is not a .rot or .manikin file');
  await expect(calls.readSibling(handle, 'notes.txt')).rejects.toThrow('is not a .gltf or .glb file');
  await expect(calls.writeExport(handle, files)).rejects.toThrow('chosen for writing');
  await expect(calls.writeExport((await grants.grant(folder)).handle, files)).rejects.toThrow('chosen for writing');
  expect(contents(folder)).toEqual({ 'notes.txt': 'original' });
});

test('an export into a folder can be repeated, and says so if the folder has gone', async () => {
  const { folder, grants, calls } = await opened();
  const out = join(folder, 'out');
  fs.mkdirSync(out);
  const { handle } = await grants.grantTarget(out);
  const write = (text) => calls.writeExport(handle, [{ name: 'walk.clip', bytes: bytes(text) }]);
  await write('one');
  await write('two');
  expect(contents(out)).toEqual({ 'walk.clip': 'two' });
  expect(await calls.existingIn(handle, ['walk.clip', 'run.clip'])).toEqual(['walk.clip']);
  fs.rmSync(out, { recursive: true });
  await expect(write('three')).rejects.toThrow('its folder does not exist');
});

test.each(['hero.glb', 'take.bvh', 'A.ROT', 'hero.manikin'])('an export over %s keeps it, in any run', async (name) => {
  const [folder, userData] = [scratchFolder(), scratchFolder()];
  async function exportInNewRun(text, { into = false, opensFirst = false } = {}) {
    const { path, grants, calls, handle } = await opened(folder, name, userData);
    if (opensFirst) await calls.read(handle);
    await calls.writeExport((await grants.grantTarget(into ? folder : path)).handle, [{ name, bytes: bytes(text) }]);
  }
  await exportInNewRun('one');
  await exportInNewRun('two', { into: true });
  expect(contents(folder)).toEqual({ [name]: 'two', [`${name}.bak`]: 'original' });
  await exportInNewRun('three', { into: true, opensFirst: true });
  expect(contents(folder)).toEqual({ [name]: 'three', [`${name}.bak`]: 'original', [`${name}.bak2`]: 'two' });
});

test("a picture over a model's texture keeps the texture", async () => {
  const { folder, grants, calls, handle } = await opened(scratchFolder(), 'hero.gltf');
  fs.writeFileSync(join(folder, 'hero.png'), 'skin');
  await calls.readSibling(handle, 'hero.png');
  const target = await grants.grantTarget(join(folder, 'hero.png'));
  await calls.writeExport(target.handle, [{ name: 'hero.png', bytes: bytes('picture') }]);
  expect(contents(folder)).toMatchObject({ 'hero.png': 'picture', 'hero.png.bak': 'skin' });
});
