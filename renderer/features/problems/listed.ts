import { skinOf } from '@manikin/shared/formats/gltf/skin';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { Problem } from '@manikin/shared/tools/checks/problem';
import { problemSteps } from '@manikin/shared/tools/checks/problems';
import { findGraphProblems } from '@manikin/shared/tools/transitions/problems';
import { useEffect } from 'react';
import { fleetingStore, useEditor } from '../../editor/createStore.ts';
import { committedProject, useDocument } from '../../editor/document.ts';
import { notify } from '../../editor/notices.ts';
import { pause, seek } from '../../editor/playback.ts';
import { activeSequence, selectBone } from '../../editor/selection.ts';
import { inSlices } from '../../editor/slices.ts';
import { measuredSequence } from '../feet/index.ts';

interface Checked {
  readonly sequence: Sequence;
  readonly problems: readonly Problem[];
}

const useChecked = fleetingStore<{ checked?: Checked; visited?: Problem }>({});

let running: { sequence: Sequence; stop: AbortController; done: Promise<void> } | undefined;

/** Checks a sequence between the window's other work, in place of any check that is under way. */
function check(sequence: Sequence): Promise<void> {
  if (running?.sequence === sequence) return running.done;
  running?.stop.abort();
  if (useChecked.getState().checked?.sequence === sequence) {
    running = undefined;
    return Promise.resolve();
  }
  const stop = new AbortController();
  const done = inSlices(problemSteps(sequence, skinOf(sequence.rig)), stop.signal)
    .then(
      (problems) => useChecked.setState({ checked: { sequence, problems } }),
      (error: unknown) => {
        if (!stop.signal.aborted) throw error;
      },
    )
    .finally(() => {
      if (running?.stop === stop) running = undefined;
    });
  running = { sequence, stop, done };
  return done;
}

/** The active sequence once its feet have been measured. A drag or a dialog's preview is never checked. */
function sequenceToCheck(): Sequence | undefined {
  const sequence = measuredSequence();
  return useDocument.getState().draft === null && sequence === activeSequence() ? sequence : undefined;
}

/** The latest check of the active sequence. For a moment after an edit, it is of the sequence as it was. */
export function useChecks(): Checked | undefined {
  const sequence = useEditor(sequenceToCheck);
  useEffect(() => {
    if (sequence) void check(sequence);
  }, [sequence]);
  return useEditor(() => {
    const [{ checked }, active] = [useChecked.getState(), activeSequence()];
    return checked?.sequence.id === active?.id && checked?.sequence.rig === active?.rig ? checked : undefined;
  });
}

export function useGraphProblems(): ReturnType<typeof findGraphProblems> {
  return useEditor(() => findGraphProblems(committedProject()));
}

export function goToProblem(problem: Problem): void {
  useChecked.setState({ visited: problem });
  pause();
  seek(problem.frame);
  selectBone(problem.bone);
}

export async function goToNextProblem(): Promise<void> {
  const sequence = activeSequence();
  if (!sequence) return;
  await check(sequence);
  const { checked, visited } = useChecked.getState();
  if (checked?.sequence !== activeSequence()) return;
  const problems = checked?.problems ?? [];
  const next = problems[((visited ? problems.indexOf(visited) : -1) + 1) % problems.length];
  if (next) goToProblem(next);
  else notify('No problems found in this sequence.');
}
