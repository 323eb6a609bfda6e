import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

/** The gzipped size of a module of this folder with all that it uses, as Vite builds an app: minified. */
export async function bundledKilobytes(name: string): Promise<number> {
  const entry = fileURLToPath(new URL(name, import.meta.url));
  const rolldownOptions = { input: entry, preserveEntrySignatures: 'strict' as const };
  const [result] = [
    await build({ configFile: false, logLevel: 'error', build: { write: false, rolldownOptions } }),
  ].flat();
  if (!('output' in result)) throw new Error('Vite gave no bundle.');
  return gzipSync(result.output[0].code).length / 1000;
}
