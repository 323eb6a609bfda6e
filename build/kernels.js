// Compiles kernels/ into shared/runtime/kernels/compiled.ts: `npm run kernels`. That file is committed, so that the
// sources run with no build step, and `--check`, in `npm run typecheck`, holds it to them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import asc from 'assemblyscript/asc';

const ROOT = join(import.meta.dirname, '..');
const COMPILED_PATH = join(ROOT, 'shared/runtime/kernels/compiled.ts');

/** Each is a module of its own, so that a game bundles only those that it uses. */
const KERNELS = ['rows', 'packed', 'blend', 'additive', 'model', 'skin'];

/** Chromium before 115 compiles no larger module synchronously on a page's main thread. */
const MAX_MODULE_BYTES = 4096;

// With the low memory unused, the compiler can fold constant offsets into loads and stores.
const OPTIONS =
  '-O3 --converge --noAssert --runtime stub --enable simd --importMemory --noExportMemory --lowMemoryUnused';

/** @param {string} name */
async function compile(name) {
  /** @type {Uint8Array[]} */
  const outputs = [];
  const options = [`kernels/${name}.ts`, '--baseDir', ROOT, '--outFile', 'out.wasm', ...OPTIONS.split(' ')];
  const { error, stderr } = await asc.main(options, {
    writeFile: (_, contents) => void outputs.push(/** @type {Uint8Array} */ (contents)),
  });
  if (error) throw new Error(`${error.message}\n${stderr}`);
  const [bytes] = outputs;
  if (bytes.length > MAX_MODULE_BYTES) throw new Error(`${name} is ${bytes.length} bytes, over ${MAX_MODULE_BYTES}.`);
  return Buffer.from(bytes).toString('base64');
}

/** The text of compiled.ts. */
async function compileKernels() {
  const parts = ['// Written by `npm run kernels`. Each is the WebAssembly of a file in kernels/, in base 64.\n'];
  for (const name of KERNELS) parts.push(`export const ${name.toUpperCase()}: string =\n  '${await compile(name)}';\n`);
  return parts.join('\n');
}

const compiled = await compileKernels();
if (!process.argv.includes('--check')) writeFileSync(COMPILED_PATH, compiled);
else if (readFileSync(COMPILED_PATH, 'utf8') !== compiled)
  throw new Error('The kernels have changed. Run "npm run kernels".');
