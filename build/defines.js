import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const dracoWasm = createRequire(import.meta.url).resolve('draco3dgltf/draco_decoder_gltf.wasm');

/** Constants for the bundles. Draco's WebAssembly rides in the chunk that uses it, so nothing has to be fetched. */
export const DEFINES = { DRACO_WASM: JSON.stringify(readFileSync(dracoWasm, 'base64')) };
