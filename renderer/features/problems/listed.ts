import type { Problem } from '@manikin/shared/tools/checks/problem';
import { findProblems } from '@manikin/shared/tools/checks/problems';
import { findGraphProblems } from '@manikin/shared/tools/transitions/problems';
import { useEditor } from '../../editor/createStore.ts';
import { committedProject, useDocument } from '../../editor/document.ts';
import { notify } from '../../editor/notices.ts';
import { pause, seek } from '../../editor/playback.ts';
import { activeSequence, selectBone } from '../../editor/selection.ts';
import { measuredSequence } from '../feet/index.ts';

let checked: { id: string; problems: readonly Problem[] } | undefined;
let visited: Problem | undefined;

/** The active sequence's problems, or undefined until it has been measured. They are not looked for during a drag. */
export function sequenceProblems(): readonly Problem[] | undefined {
  const sequence = measuredSequence();
  if (sequence && !useDocument.getState().draft) checked = { id: sequence.id, problems: findProblems(sequence) };
  return sequence && checked?.id === sequence.id ? checked.problems : undefined;
}

export function useGraphProblems(): ReturnType<typeof findGraphProblems> {
  return useEditor(() => findGraphProblems(committedProject()));
}

export function goToProblem(problem: Problem): void {
  visited = problem;
  pause();
  seek(problem.frame);
  selectBone(problem.bone);
}

export function goToNextProblem(): void {
  const sequence = activeSequence();
  const problems = sequence ? findProblems(sequence) : [];
  const next = problems[((visited ? problems.indexOf(visited) : -1) + 1) % problems.length];
  if (next) goToProblem(next);
  else notify('No problems found in this sequence.');
}
