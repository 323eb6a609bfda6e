import { createRequire } from 'node:module';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

/** The package answers with ELECTRON_OVERRIDE_DIST_PATH's binary when that is set. */
export function electronPath(): string {
  return createRequire(import.meta.url)('electron');
}

/** Software WebGL draws alike on every machine. Chromium's sandbox refuses to start as root. */
export const ELECTRON_SWITCHES = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];
