import { isFoothold } from '../model/sequence/hold.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { keyedHolds, withHolds } from '../model/sequence/trackLayout.ts';

export function withoutFootholds(sequence: Sequence): Sequence {
  const others = keyedHolds(sequence).filter(({ item }) => !isFoothold(sequence.rig, item));
  return others.length === sequence.holds.length ? sequence : withHolds(sequence, others);
}
