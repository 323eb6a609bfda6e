import { CLASSIC_RIG } from './classic.ts';
import { FULL_RIG } from './full.ts';
import { HUMAN_RIG } from './human.ts';
import { humanSurface } from './humanSurface.ts';
import { mannequinPieces } from './mannequin.ts';
import { RAW_RIG } from './raw.ts';
import type { Rig } from './rig.ts';
import { rigidSurface, type Surface } from './surface.ts';

/** The figures that every project has. The first is the default for new work. */
export const BUILT_IN_FIGURES: readonly Rig[] = [HUMAN_RIG, CLASSIC_RIG, FULL_RIG];

/** Rigs that files name by id alone. */
export const BUILT_IN_RIGS: readonly Rig[] = [...BUILT_IN_FIGURES, RAW_RIG];

export function isBuiltIn(rig: Rig): boolean {
  return BUILT_IN_RIGS.some(({ id }) => id === rig.id);
}

let mannequinSurface: Surface | undefined;

/** What is drawn for a built-in figure. Undefined for any other rig. */
export function builtInSurface({ look }: Rig): Surface | undefined {
  if (look.kind !== 'mannequin') return look.kind === 'human' ? humanSurface() : undefined;
  mannequinSurface ??= rigidSurface(mannequinPieces());
  return mannequinSurface;
}
