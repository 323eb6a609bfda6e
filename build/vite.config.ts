import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const rolldownOptions = {
  // glTF-Transform imports these on demand for its NodeIO, which the page never makes.
  external: ['node:fs', 'node:path'],
  // Libraries' directives are for React's compiler and servers, neither of which is used.
  checks: { moduleLevelDirective: false },
};

/** The page. Its addresses are relative, so the same folder serves Electron and any static web host. */
export default defineConfig({
  root: join(import.meta.dirname, '../renderer'),
  base: './',
  plugins: [react()],
  worker: { format: 'es', rolldownOptions },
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
