import { createRequire } from 'node:module';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

/** The package answers with ELECTRON_OVERRIDE_DIST_PATH's binary when that is set. */
export function electronPath(): string {
  return createRequire(import.meta.url)('electron');
}

/** What Chromium does by itself where there is no GPU. It draws alike on every machine. */
export const SOFTWARE_GRAPHICS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
];

/** Chromium's sandbox refuses to start as root. */
export const ELECTRON_SWITCHES = [...SOFTWARE_GRAPHICS, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
