import { CLASSIC_RIG } from './classic.ts';
import { FULL_RIG } from './full.ts';
import { RAW_RIG } from './raw.ts';
import type { Rig } from './rig.ts';

/** Rigs that every project has, and that files name by id alone. */
export const BUILT_IN_RIGS: readonly Rig[] = [CLASSIC_RIG, FULL_RIG, RAW_RIG];

export function isBuiltIn(rig: Rig): boolean {
  return BUILT_IN_RIGS.some(({ id }) => id === rig.id);
}
