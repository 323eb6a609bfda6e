import { expect, it } from 'vitest';
import { exportSequences } from '../../../testing/exportFixtures.ts';
import { jsonBytes, pendulum } from '../../../testing/madeUpCharacter.ts';
import { missingTextures } from '../../model/rig/model.ts';
import { openFile } from '../open.ts';
import { readProject } from '../project/read.ts';
import { writeProject } from '../project/write.ts';
import { unpackGlb } from './container.ts';
import { withTextures } from './textures.ts';

const ADDRESSES = ['../textures/my%20fur.png', 'C:\\art\\eye.jpg', 'bad%e9.png'];
const PICTURE = Uint8Array.of(1, 2, 3, 4);

async function opened(readSibling) {
  const json = { ...pendulum(), images: ADDRESSES.map((uri) => ({ uri })) };
  const { project } = await openFile(jsonBytes(json), 'made.gltf', { readSibling });
  return readProject(writeProject(project), 'saved.manikin').sequences[0];
}

async function exportedImages(sequence) {
  const { files, notes } = await exportSequences([sequence]);
  const { json, views } = unpackGlb(files[0].bytes);
  return { images: json.images.map(({ uri, bufferView }) => uri ?? [...views[bufferView]]), notes };
}

it('keeps the address of a texture that was not read through a project and an export, and says so', async () => {
  const sequence = await opened(() => Promise.reject(new Error('It is outside its folder.')));
  expect(missingTextures(sequence.rig.look.model)).toEqual(['../textures/my fur.png', 'C:/art/eye.jpg', 'bad%e9.png']);
  const { images, notes } = await exportedImages(sequence);
  expect(images).toEqual(ADDRESSES);
  expect(notes).toEqual(ADDRESSES.map((uri) => expect.stringContaining(`${JSON.stringify(uri)} was never read`)));
});

it('holds a texture whose folder is granted, at import or later', async () => {
  const read = async (path) => (path === '../textures/my fur.png' ? PICTURE : null);
  const without = await opened();
  const model = await withTextures(without.rig.look.model, read);
  for (const sequence of [
    await opened(read),
    { ...without, rig: { ...without.rig, look: { kind: 'model', model } } },
  ]) {
    expect((await exportedImages(sequence)).images).toEqual([[...PICTURE], ...ADDRESSES.slice(1)]);
  }
  expect(await withTextures(model, read)).toBe(model);
});
