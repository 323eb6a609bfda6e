import { InputError } from '@manikin/shared/base/errors';
import type { Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';

/** The first few names, for a message. */
export function listNames(sequences: readonly Sequence[]): string {
  const names = sequences.slice(0, 8).map(({ name }) => `"${name}"`);
  return names.join(', ') + (sequences.length > names.length ? '…' : '');
}

/** The sequences that `--sequence` names, or all of them without it. Letter case counts only where it must. */
export function chosenSequences({ sequences }: Project, names: readonly string[] | undefined): readonly Sequence[] {
  if (!names) return sequences;
  const chosen = names.map((name) => {
    const found =
      sequences.find((sequence) => sequence.name === name) ??
      sequences.find((sequence) => sequence.name.toLowerCase() === name.toLowerCase());
    if (!found) throw new InputError(`there is no sequence "${name}" among ${listNames(sequences)}.`);
    return found;
  });
  return sequences.filter((sequence) => chosen.includes(sequence));
}
