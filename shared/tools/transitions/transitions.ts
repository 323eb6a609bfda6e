import { range } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import type { Transition } from '../../model/project/graph.ts';
import type { Project } from '../../model/project/project.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';

/** A transition with the frames that its marks sit on. */
export interface PlacedTransition extends Transition {
  /** Ascending. */
  readonly exits: readonly number[];
  readonly entry: number;
}

/** All of a project's transitions, in the order in which they are tried. */
export const placedTransitions = memoize((project: Project): readonly PlacedTransition[] => {
  const exits = new Map(project.graph.transitions.map(({ id }) => [id, new Set<number>()]));
  const entries = new Map<string, number>();
  for (const mark of project.sequences.flatMap(({ marks }) => marks)) {
    if (mark.kind === 'exit') exits.get(mark.transition)?.add(mark.frame);
    else if (mark.kind === 'entry') entries.set(mark.transition, mark.frame);
  }
  return project.graph.transitions.map((transition) => ({
    ...transition,
    exits: [...(exits.get(transition.id) ?? [])],
    entry: entries.get(transition.id) ?? 0,
  }));
});

export function findTransition(project: Project, id: string | null): PlacedTransition | undefined {
  return placedTransitions(project).find((transition) => transition.id === id);
}

/** Those with both ends among the given sequences. */
export function transitionsAmong(project: Project, sequences: readonly Sequence[]): PlacedTransition[] {
  const ids = new Set(sequences.map(({ id }) => id));
  return placedTransitions(project).filter(({ from, to }) => ids.has(from) && ids.has(to));
}

export function transitionsBetween(project: Project, from: string, to: string): PlacedTransition[] {
  return placedTransitions(project).filter((transition) => transition.from === from && transition.to === to);
}

/**
 * The first candidate with exits that `existing` leaves free, on those exits alone, or else the first on any free frame.
 * Null if every frame is taken, since a transition from a taken frame would never play.
 */
export function onFreeExits<Candidate extends Pick<PlacedTransition, 'exits'>>(
  candidates: readonly Candidate[],
  existing: readonly PlacedTransition[],
  frameCount: number,
): Candidate | null {
  const taken = new Set(existing.flatMap(({ exits }) => exits));
  const free = (frames: readonly number[]): number[] => frames.filter((frame) => !taken.has(frame));
  const choices = [
    ...candidates.map((candidate) => ({ ...candidate, exits: free(candidate.exits) })),
    { ...candidates[0], exits: free(range(frameCount)).slice(0, 1) },
  ];
  return choices.find(({ exits }) => exits.length > 0) ?? null;
}

/** The sequences that can share a graph with this one: those of its rig, itself included. */
export function sequencesOfRig(project: Project, { rig }: Pick<Sequence, 'rig'>): Sequence[] {
  return project.sequences.filter((sequence) => sequence.rig.id === rig.id);
}
