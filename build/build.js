// Builds everything into dist/, or only the targets named: node build/build.js renderer electron
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { DEFINES } from './defines.js';
import { threePlayer } from './threePlayer.js';

const root = join(import.meta.dirname, '..');

/**
 * Bundles one entry with all its dependencies.
 * @param {string} entry
 * @param {string} folder Under dist/.
 * @param {import('vite').Rolldown.OutputOptions} output
 * @param {{ keepFolder?: boolean, anywhere?: boolean, plugins?: import('vite').Plugin[] }} options `anywhere` code runs
 *   in browsers as well as Node.
 */
function bundle(entry, folder, output, { keepFolder = false, anywhere = false, plugins = [] } = {}) {
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [threePlayer(), ...plugins],
    // Draco's decoder is CommonJS, and reads `__dirname` even when it is given its WebAssembly.
    define: { ...DEFINES, __dirname: 'import.meta.dirname' },
    ssr: { noExternal: true, target: anywhere ? 'webworker' : 'node' },
    build: {
      ssr: entry,
      target: 'es2023',
      outDir: join(root, 'dist', folder),
      emptyOutDir: !keepFolder,
      rolldownOptions: { external: ['electron', /^node:/], output: { chunkFileNames: '[name]-[hash].js', ...output } },
    },
  });
}

/** @type {import('vite').Plugin} Leaves three.js to the user, and the core to the package's own entry. */
const BESIDE_CORE = {
  name: 'beside-core',
  enforce: 'pre',
  resolveId(source) {
    if (source === '../shared/index.ts') return { id: 'manikin/core', external: true };
    return /^three($|\/addons\/)/.test(source) ? { id: source, external: true } : null;
  },
};

/** @type {Record<string, () => Promise<unknown>>} */
const TARGETS = {
  renderer: () => build({ configFile: join(root, 'build/vite.config.ts'), logLevel: 'warn' }),

  async electron() {
    await bundle('electron/main.ts', 'electron', { entryFileNames: 'main.js' });
    // A sandboxed preload script cannot be an ES module.
    const preload = { entryFileNames: 'preload.cjs', format: /** @type {const} */ ('cjs') };
    await bundle('electron/preload.ts', 'electron', preload, { keepFolder: true });
  },

  async cli() {
    await bundle('cli/start.ts', 'cli', { entryFileNames: 'main.js', postBanner: shebang });
    chmodSync(join(root, 'dist/cli/main.js'), 0o755);
  },

  async core() {
    await bundle('shared/index.ts', 'core', { entryFileNames: 'index.js' }, { anywhere: true });
    await bundle('three/index.ts', 'three', { entryFileNames: 'index.js' }, { anywhere: true, plugins: [BESIDE_CORE] });
    await bundle(
      'importers/index.ts',
      'import',
      { entryFileNames: 'index.js' },
      { anywhere: true, plugins: [BESIDE_CORE] },
    );
    rmSync(join(root, 'dist/types'), { recursive: true, force: true });
    const typescript = dirname(createRequire(import.meta.url).resolve('typescript/package.json'));
    const project = join(root, 'build/tsconfig.core.json');
    execFileSync(process.execPath, [join(typescript, 'bin/tsc'), '-p', project], { stdio: 'inherit' });
  },
};

/** @param {{ isEntry: boolean }} chunk */
function shebang({ isEntry }) {
  return isEntry ? '#!/usr/bin/env node' : '';
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TARGETS);
const unknown = names.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown) {
  console.error(`There is no target "${unknown}". The targets are ${Object.keys(TARGETS).join(', ')}.`);
  process.exit(2);
}
for (const name of names) await TARGETS[name]();
