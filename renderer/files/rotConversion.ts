import { rotFromSequence, rotLosses } from '@manikin/shared/legacy/fromSequence';
import type { RotFile } from '@manikin/shared/legacy/rotFile';
import type { Sequence } from '@manikin/shared/sequence/sequence';

export interface RotConversion {
  readonly rot: RotFile;
  /** What the file will not hold, a sentence each. */
  readonly losses: readonly string[];
}

export async function convertToRot(sequence: Sequence): Promise<RotConversion> {
  return { rot: rotFromSequence(sequence), losses: rotLosses(sequence) };
}
