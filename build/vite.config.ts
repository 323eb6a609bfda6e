import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** The page. Its addresses are relative, so the same folder serves Electron and any static web host. */
export default defineConfig({
  root: join(import.meta.dirname, '../renderer'),
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    target: 'es2023',
    outDir: join(import.meta.dirname, '../dist/renderer'),
    emptyOutDir: true,
    // The content security policy allows no inlined fonts or scripts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // In kB. three.js is most of this, and the first picture needs it.
    chunkSizeWarningLimit: 2000,
  },
});
