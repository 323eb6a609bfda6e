import { readProject } from '@manikin/shared/formats/project/read';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { referenceBytes } from './referenceData.ts';

let actionSet: readonly Sequence[] | undefined;

/** A sequence of the released attempt at a third-person set, with its faults. */
export function releasedSequence(name: string): Sequence {
  actionSet ??= readProject(referenceBytes('released/b0d501c/action_set.manikin'), 'action_set.manikin').sequences;
  const found = actionSet.find((sequence) => sequence.name === name);
  if (!found) throw new Error(`The released set has no "${name}".`);
  return found;
}
