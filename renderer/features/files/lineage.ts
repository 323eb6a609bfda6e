import type { Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';

/**
 * Shared by all versions of one sequence. An id will not do: a deleted sequence's id is given out again, and the newcomer
 * must not be saved over the old one's file.
 */
export type Lineage = symbol;

const lineages = new WeakMap<Sequence, Lineage>();

export function lineageOf(sequence: Sequence): Lineage {
  const lineage = lineages.get(sequence) ?? Symbol(sequence.name);
  lineages.set(sequence, lineage);
  return lineage;
}

/** Call this for every step of the document. Versions that undo brings back have their lineage already. */
export function traceLineages(before: Project, after: Project): void {
  const earlier = new Map(before.sequences.map((sequence) => [sequence.id, sequence]));
  for (const sequence of after.sequences) {
    const parent = earlier.get(sequence.id);
    if (parent && !lineages.has(sequence)) lineages.set(sequence, lineageOf(parent));
    else lineageOf(sequence);
  }
}
