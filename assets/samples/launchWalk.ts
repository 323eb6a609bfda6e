import { HUMAN_RIG } from '@manikin/shared/model/rig/human';
import { createSequence, type SequenceFields } from '@manikin/shared/model/sequence/create';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Curve, FLAT_HANDLES, type Key } from '@manikin/shared/model/sequence/track';
import { trackFromKeys } from '@manikin/shared/model/sequence/trackEdits';
import stored from './launchWalk.json';

function keyOf([frame, value, leaving, arriving]: readonly number[]): Key {
  if (leaving === undefined) return { frame, value, curve: Curve.smooth };
  return { frame, value, curve: Curve.bezier, handles: [FLAT_HANDLES[0], leaving, FLAT_HANDLES[2], arriving] };
}

/**
 * The human's usual walk, stored so that the first picture need not wait for the generator. A test compares the two,
 * and `npx vitest run assets -u` stores it again.
 */
export function launchWalk(): Sequence {
  const { keys, ...fields } = stored as unknown as SequenceFields & { readonly keys: readonly number[][][] };
  return createSequence(HUMAN_RIG, { ...fields, tracks: keys.map((track) => trackFromKeys(track.map(keyOf))) });
}
