import { InputError } from '../base/errors.ts';
import { isIndex } from '../base/math/scalar.ts';
import type { Mark, Sequence } from '../model/sequence/sequence.ts';

// Marks are named by identity: pass the very objects that `sequence.marks` holds.

function withMarks(sequence: Sequence, marks: readonly Mark[]): Sequence {
  return { ...sequence, marks: marks.toSorted((a, b) => a.frame - b.frame) };
}

function checked(sequence: Sequence, mark: Mark): Mark {
  if (!isIndex(mark.frame, sequence.frameCount)) {
    throw new InputError(`"${sequence.name}" has frames 0 to ${sequence.frameCount - 1}, and no frame ${mark.frame}.`);
  }
  if ('name' in mark && mark.name.trim() === '') throw new InputError(`The ${mark.kind} needs a name.`);
  return mark;
}

export function addMark(sequence: Sequence, mark: Mark): Sequence {
  return withMarks(sequence, [...sequence.marks, checked(sequence, mark)]);
}

function isSameExit(a: Mark, b: Mark): boolean {
  return a.kind === 'exit' && b.kind === 'exit' && a.frame === b.frame && a.transition === b.transition;
}

/** An exit that lands on another of its transition's merges with it. */
export function replaceMark(sequence: Sequence, old: Mark, mark: Mark): Sequence {
  if (!sequence.marks.includes(old) || JSON.stringify(old) === JSON.stringify(mark)) return sequence;
  const kept = sequence.marks.filter((each) => each === old || !isSameExit(each, mark));
  return withMarks(
    sequence,
    kept.map((each) => (each === old ? checked(sequence, mark) : each)),
  );
}

/** @throws InputError for a transition's entry or its only exit, without which it could not be taken. */
export function removeMark(sequence: Sequence, mark: Mark): Sequence {
  if (!sequence.marks.includes(mark)) return sequence;
  const marks = sequence.marks.filter((each) => each !== mark);
  if (
    'transition' in mark &&
    !marks.some((each) => each.kind === mark.kind && 'transition' in each && each.transition === mark.transition)
  ) {
    throw new InputError(`This is the transition's only ${mark.kind}. Move it, or delete the transition in the graph.`);
  }
  return { ...sequence, marks };
}
