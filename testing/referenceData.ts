import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Real files that belong to others, and so are kept beside the project rather than in it. */
const REFERENCE_FOLDER = join(import.meta.dirname, '../../shared/data');

export const MISSING_REFERENCE_DATA = 'The reference data in ../shared/data is absent';

export function referencePath(...parts: string[]): string {
  return join(REFERENCE_FOLDER, ...parts);
}

/** For `describe.skipIf` and `test.skip`. In CI, absent data is a failure. */
export function lacksReferenceData(): boolean {
  if (existsSync(REFERENCE_FOLDER)) return false;
  if (process.env.CI) throw new Error(`${MISSING_REFERENCE_DATA}, and CI requires it.`);
  process.stderr.write(`${MISSING_REFERENCE_DATA}: skipping the tests that need it.\n`);
  return true;
}

export function referenceBytes(...parts: string[]): Uint8Array {
  return new Uint8Array(readFileSync(referencePath(...parts)));
}

/** The names of the real `.ROT` files, or none where the data is absent. */
export function referenceRotNames(): string[] {
  if (!existsSync(REFERENCE_FOLDER)) return [];
  return readdirSync(referencePath('rot')).filter((name) => name.endsWith('.ROT'));
}
