// Gives the exporter the text of one module with three.js and `manikin/three`, so that an exported page needs no server
// but its own.
import { join } from 'node:path';
import { build } from 'vite';
import { DEFINES } from './defines.js';

const NAME = 'virtual:three-player';

/** @type {Promise<string> | undefined} */
let bundled;

async function bundle() {
  const root = join(import.meta.dirname, '..');
  const output = { format: /** @type {const} */ ('es'), minify: true, comments: { legal: true } };
  const result = await build({
    root,
    configFile: false,
    logLevel: 'warn',
    define: DEFINES,
    build: {
      write: false,
      target: 'es2023',
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: join(root, 'three/player.ts'), preserveEntrySignatures: 'strict', output },
    },
  });
  return /** @type {import('vite').Rolldown.RolldownOutput} */ (result).output[0].code;
}

/** @returns {import('vite').Plugin} */
export function threePlayer() {
  return {
    name: 'three-player',
    resolveId: (source) => (source === NAME ? `\0${NAME}` : null),
    async load(id) {
      if (id !== `\0${NAME}`) return null;
      bundled ??= bundle();
      return `export default ${JSON.stringify(await bundled)};`;
    },
  };
}
