import { limbsOfKind } from '../../model/rig/limb.ts';
import type { Rig } from '../../model/rig/rig.ts';
import type { Skin } from '../../model/rig/skin.ts';
import { joints, oppositeBone } from '../../model/rig/structure.ts';
import { doubtsAbout } from './doubts.ts';
import { fittedSole, isGuessed } from './soles.ts';
import { surveyOf } from './survey.ts';
import type { BonePair } from './symmetry.ts';

/**
 * Fits to the skin those soles of a stored rig that were only guessed, and checks its limbs against the skin as an
 * import does. No bone or channel changes, so every pose stays as it is.
 */
export function withSolesFitted(rig: Rig, skinOf: (rig: Rig) => Skin): Rig {
  const guessed = rig.look.kind === 'model' ? limbsOfKind(rig, 'leg').filter((leg) => isGuessed(rig, leg)) : [];
  if (guessed.length === 0) return rig;
  const skin = skinOf(rig);
  const limbs = rig.limbs.map((limb) => {
    const contacts = guessed.includes(limb) ? fittedSole(rig, skin, limb) : [];
    return contacts.length > 0 ? { ...limb, contacts } : limb;
  });
  if (limbs.every((limb, index) => limb === rig.limbs[index])) return rig;
  const fitted = { ...rig, limbs };
  const pairs = joints(rig)
    .map((bone): BonePair => [bone, oppositeBone(rig, bone)])
    .filter(([a, b]) => a < b);
  const doubts = doubtsAbout(surveyOf(fitted, { skin }), pairs);
  return doubts.length > 0 ? { ...fitted, doubts } : fitted;
}
