import { describe, expect, it } from 'vitest';
import { lacksReferenceData, referenceBytes } from '../../testing/referenceData.ts';
import { openFile } from './open.ts';

const TEXT = '\n\n{ "name": "Hüfte" }';

describe.each(['a.bvh', 'a.ROT', 'a.gltf', 'a.manikin'])('%s', (name) => {
  it.each([
    ['Windows-1252', Buffer.from(TEXT, 'latin1'), 3],
    ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), 1],
    ['UTF-16 with no byte-order mark', Buffer.from('HS 1', 'utf16le').swap16(), 1],
  ])('in %s is refused for its encoding, with the line', async (_, bytes, line) => {
    await expect(openFile(bytes, name)).rejects.toThrow(`${name}, line ${line}: the text’s encoding is not UTF-8`);
  });
});

it.skipIf(lacksReferenceData()).each(['sjis.bvh', 'cp1252.bvh', 'utf16.bvh'])('so is %s', async (name) => {
  await expect(openFile(referenceBytes('cases', name), name)).rejects.toThrow('encoding is not UTF-8');
});
