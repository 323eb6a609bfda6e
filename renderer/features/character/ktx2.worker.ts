import source from 'three/addons/libs/basis/basis_transcoder.js?raw';
import wasm from 'three/addons/libs/basis/basis_transcoder.wasm?url&inline';
import { expose } from '../../editor/workerSide.ts';

// The transcoder compiles WebAssembly and builds functions from text. The page's policy allows neither, which is why
// this runs in a worker of ours and not through three's KTX2Loader.

const RGBA32 = 13;
/** In pixels. Of a larger texture, a smaller mipmap is shown. */
const MAX_SIDE = 4096;

interface Ktx2File {
  isValid(): boolean;
  getWidth(): number;
  getHeight(): number;
  getLevels(): number;
  startTranscoding(): number;
  transcodeImage(into: Uint8Array, level: number, ...layerFaceFormatAndFlags: number[]): number;
  close(): void;
  delete(): void;
}

interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

async function loadBasis(): Promise<Basis> {
  // It is a plain script, with no exports.
  const create = new Function(`${source}; return BASIS;`)();
  const basis: Basis = await create({ wasmBinary: await (await fetch(wasm)).arrayBuffer() });
  basis.initializeBasis();
  return basis;
}

const loading = loadBasis();

const jobs = {
  async transcode(bytes: Uint8Array): Promise<{ width: number; height: number; pixels: Uint8Array }> {
    const file = new (await loading).KTX2File(bytes);
    try {
      if (!file.isValid() || !file.startTranscoding()) throw new Error('It is not a Basis Universal KTX2 image.');
      const halvings = Math.ceil(Math.log2(Math.max(file.getWidth(), file.getHeight(), MAX_SIDE) / MAX_SIDE));
      const level = Math.min(halvings, file.getLevels() - 1);
      const [width, height] = [file.getWidth(), file.getHeight()].map((side) => Math.max(side >> level, 1));
      if (Math.max(width, height) > 2 * MAX_SIDE) throw new Error('It is too large.');
      const pixels = new Uint8Array(4 * width * height);
      if (!file.transcodeImage(pixels, level, 0, 0, RGBA32, 0, -1, -1)) throw new Error('It is damaged.');
      return { width, height, pixels };
    } finally {
      file.close();
      file.delete();
    }
  },
};
export type Jobs = typeof jobs;

expose(jobs);
