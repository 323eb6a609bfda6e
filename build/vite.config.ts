import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { DEFINES } from './defines.js';
import { threePlayer } from './threePlayer.js';

const rolldownOptions = {
  // glTF-Transform and Draco import these only under Node.
  external: ['node:fs', 'node:path', 'fs', 'path'],
  // Libraries' directives are for React's compiler and servers, neither of which is used.
  checks: { moduleLevelDirective: false },
};

/** The page. Its addresses are relative, so the same folder serves Electron and any static web host. */
export default defineConfig({
  root: join(import.meta.dirname, '../renderer'),
  base: './',
  define: DEFINES,
  plugins: [react(), threePlayer()],
  worker: { format: 'es', rolldownOptions, plugins: () => [threePlayer()] },
  build: {
    target: 'es2023',
    outDir: join(import.meta.dirname, '../dist/renderer'),
    emptyOutDir: true,
    rolldownOptions,
    // The content security policy allows no inlined fonts or scripts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // In kB. three.js is most of this, and the first picture needs it.
    chunkSizeWarningLimit: 2000,
  },
});
