import { memoize } from '@manikin/shared/base/memoize';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { findPops } from '@manikin/shared/tools/checks/pops';

/** Frames times tracks. A larger sequence is checked only once it is selected, so that the list stays quick. */
const MAX_CHECKED_VALUES = 20_000;

/** A fault to look for among many files. Slip is not one, since most legacy files have some. */
export const flawOf = memoize((sequence: Sequence): { label: string; message: string } | null => {
  if (sequence.frameCount * sequence.tracks.length > MAX_CHECKED_VALUES) return null;
  const problems = findPops(sequence);
  const worst = problems.find(({ kind }) => kind === 'pop') ?? problems.at(0);
  return worst ? { label: worst.kind === 'pop' ? 'Pop' : 'Seam', message: worst.message } : null;
});
