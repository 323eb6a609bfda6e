import { expect, test } from 'vitest';
import { lacksReferenceData, referenceBytes } from '../testing/referenceData.ts';
import { workspace } from './testing/workspace.ts';

test.skipIf(lacksReferenceData())(
  "a texture outside the model's folder is read only once its folder is allowed",
  () => {
    const [gltf, bin, png] = ['Fox.gltf', 'Fox.bin', 'Texture.png'].map((name) => referenceBytes('gltf', 'Fox', name));
    const space = workspace({
      'model/Fox.gltf': new TextDecoder().decode(gltf).replace('Texture.png', '../skins/Texture.png'),
      'model/Fox.bin': bin,
      'skins/Texture.png': png,
    });
    const holdsTexture = (line) => {
      expect(space.run(`convert ${line} -o out.glb`).status).toBe(0);
      return Buffer.from(space.bytes('out.glb')).includes(Buffer.from(png));
    };
    expect(space.run('convert model/Fox.gltf -o fox.manikin').stderr).toContain('--allow-folder "skins"');
    expect(holdsTexture('fox.manikin --allow-folder model')).toBe(false);
    expect(holdsTexture('model/Fox.gltf --allow-folder skins')).toBe(true);
    expect(holdsTexture('fox.manikin --allow-folder skins')).toBe(true);
  },
);
