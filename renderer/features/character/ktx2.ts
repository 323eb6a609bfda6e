import { messageOf } from '@manikin/shared/base/errors';
import { DataTexture, type Texture } from 'three';
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { notify } from '../../editor/notices.ts';
import { keptWorker } from '../../editor/worker.ts';
import type { Jobs } from './ktx2.worker.ts';

const EXTENSION = 'KHR_texture_basisu';

const inWorker = keptWorker<Jobs>(() => new Worker(new URL('./ktx2.worker.ts', import.meta.url), { type: 'module' }));

async function transcoded(url: string): Promise<Texture> {
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  const { pixels, width, height } = await inWorker((jobs) => jobs.transcode(bytes));
  return Object.assign(new DataTexture(pixels, width, height), { generateMipmaps: true, needsUpdate: true });
}

/** Shows KTX2 textures, as plain pixels. The model keeps them compressed. It takes the place of three's own plug-in. */
export function ktx2Textures(parser: GLTFParser): GLTFLoaderPlugin {
  const loader = {
    load(url: string, onLoad: (texture: Texture) => void, _: unknown, onError: (error: unknown) => void): void {
      transcoded(url).then(onLoad, (error) => {
        notify(`A KTX2 texture cannot be shown. ${messageOf(error)}`, 'warning');
        onError(error);
      });
    },
  };
  return {
    name: EXTENSION,
    loadTexture(index: number): Promise<Texture> | null {
      const { source, extensions } = parser.json.textures[index];
      const packed = extensions?.[EXTENSION]?.source;
      const isKtx2 = parser.json.images[packed]?.mimeType === 'image/ktx2';
      if (packed === undefined || source !== undefined) return null;
      // A missing image's stand-in is a PNG.
      return parser.loadTextureImage(index, packed, isKtx2 ? (loader as never) : parser.textureLoader);
    },
  };
}
