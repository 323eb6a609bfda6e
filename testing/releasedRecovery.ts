import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * A recovery copy that the first release kept. It had opened `version1.manikin` as hero.manikin, with A.ROT and B.ROT,
 * added the walk sample, and set the speed of Walk to 1300 and of A to 4321.
 */
export const RELEASED_RECOVERY = join(import.meta.dirname, 'released/recovery');

export function releasedRecovery(): { index: string; parts: Record<string, Uint8Array> } {
  const { index, parts } = JSON.parse(readFileSync(join(RELEASED_RECOVERY, 'manifest.json'), 'utf8'));
  const read = (name: string): [string, Uint8Array] => [
    name,
    new Uint8Array(readFileSync(join(RELEASED_RECOVERY, name))),
  ];
  return { index, parts: Object.fromEntries(parts.map(read)) };
}
