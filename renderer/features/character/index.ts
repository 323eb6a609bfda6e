// What other features may use of this one.
export type { Character } from './character.ts';

import type { RigModel } from '@manikin/shared/model/rig/model';
import type { Character } from './character.ts';

/** Loads the glTF loader only when it is first needed. */
export async function loadModel(model: Pick<RigModel, 'glb' | 'nodes'>): Promise<Character> {
  return (await import('./character.ts')).loadCharacter(model);
}
