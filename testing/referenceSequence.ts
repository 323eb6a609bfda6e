import { readRot } from '@manikin/shared/formats/rot/read';
import { sequenceFromRot } from '@manikin/shared/formats/rot/toSequence';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { referenceBytes } from './referenceData.ts';

/** A real file, such as `WALK.ROT`, as a sequence. */
export function referenceSequence(fileName: string): Sequence {
  return sequenceFromRot(readRot(referenceBytes('rot', fileName), fileName), fileName.replace(/\.ROT$/, ''));
}
