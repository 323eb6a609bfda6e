import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { LIMITS } from '@manikin/shared/base/limits';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratchFolder.ts';
import { listFiles, readBytes, readSibling } from './read.ts';

test.each([
  ['big.Rot', LIMITS.rotFileBytes, '32 MiB'],
  ['big.glb', LIMITS.fileBytes, '256 MiB'],
])('%s is refused past its limit', async (name, limit, shown) => {
  const path = join(scratchFolder(), name);
  fs.writeFileSync(path, '');
  fs.truncateSync(path, limit + 1);
  await expect(readBytes(path)).rejects.toThrow(`${name}: is larger than the limit of ${shown}.`);
});

test('a missing file and a folder are named with their cause', async () => {
  const folder = scratchFolder();
  await expect(readBytes(join(folder, 'A.ROT'))).rejects.toThrow('A.ROT: cannot be read: there is no such file');
  await expect(readBytes(folder)).rejects.toThrow('it is not a file');
});

test('a folder lists its visible files, with numbers in order', async () => {
  const folder = scratchFolder();
  for (const name of ['b10.ROT', 'B2.ROT', 'a.rot', '._a.rot']) fs.writeFileSync(join(folder, name), '');
  fs.mkdirSync(join(folder, 'inner.ROT'));
  expect((await listFiles(folder)).map((path) => basename(path))).toEqual(['a.rot', 'B2.ROT', 'b10.ROT']);
});

test.skipIf(process.platform === 'win32')('a sibling comes only from its own folder or below', async () => {
  const outer = scratchFolder();
  const folder = join(outer, 'hero');
  fs.mkdirSync(join(folder, '..data'), { recursive: true });
  fs.writeFileSync(join(folder, '..data/mesh.bin'), 'mesh');
  fs.writeFileSync(join(outer, 'hero.bin'), 'private');
  fs.symlinkSync(join(folder, '..data/mesh.bin'), join(folder, 'near.bin'));
  fs.symlinkSync(join(outer, 'hero.bin'), join(folder, 'far.bin'));
  fs.symlinkSync(outer, join(folder, 'up'));
  const owner = join(folder, 'hero.gltf');

  for (const path of ['..data/mesh.bin', './near.bin']) expect(await readSibling(owner, path)).toHaveLength(4);
  for (const path of ['../hero.bin', '../absent.bin', join(outer, 'hero.bin'), 'far.bin', 'up/hero.bin']) {
    await expect(readSibling(owner, path)).rejects.toThrow('outside its folder');
  }
});

test.skipIf(process.platform === 'win32')('a granted folder is read too, and nothing beside it', async () => {
  const outer = scratchFolder();
  for (const name of ['hero', 'textures']) fs.mkdirSync(join(outer, name));
  fs.writeFileSync(join(outer, 'textures/skin.png'), 'skin');
  fs.writeFileSync(join(outer, 'notes.txt'), 'private');
  fs.symlinkSync(join(outer, 'notes.txt'), join(outer, 'textures/far.png'));
  const read = (path) => readSibling(join(outer, 'hero/hero.gltf'), path, [join(outer, 'textures')]);
  expect(await read('../textures/skin.png')).toHaveLength(4);
  for (const path of ['../notes.txt', '../textures/far.png'])
    await expect(read(path)).rejects.toThrow('outside its folder');
});
