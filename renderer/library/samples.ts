import { addSequences } from '@manikin/shared/edit/project';
import { EMPTY_PROJECT } from '@manikin/shared/project/project';
import type { Sequence } from '@manikin/shared/sequence/sequence';
import { walkSample } from '../../assets/samples/walk.ts';
import { runCommand } from '../commands/table.ts';
import { confirmLeaving } from '../files/save.ts';
import { inTurn, isUnsaved, markAsSamples, rotFileOf } from '../files/state.ts';
import { committedProject, replaceProject } from '../store/document.ts';
import { showPanel } from '../store/layout.ts';
import { play } from '../store/playback.ts';
import { addAndSelect } from '../store/selection.ts';
import { keepingStartScreen, showSequence } from './state.ts';

export function playLaunchSample(): void {
  replaceProject(addSequences(EMPTY_PROJECT, [walkSample()]));
  play();
}

/** Plays a sample, adding it to the library unless it is there untouched. */
export function showSample(sample: Sequence): void {
  const present = committedProject().sequences.find(
    ({ id, name }) => name === sample.name && !isUnsaved(id) && !rotFileOf(id),
  );
  if (present) showSequence(present.id);
  else keepingStartScreen(() => markAsSamples(addAndSelect(`Add the ${sample.name} sample`, [sample])));
  play();
}

/** Opens on its graph, already driving, so that the first click goes from one sequence to another. */
export function openSampleProject(): Promise<void> {
  return inTurn(async () => {
    if (!(await confirmLeaving())) return;
    const { sampleProject } = await import('../../assets/sampleProject.ts');
    replaceProject(sampleProject());
    showPanel('graph');
    void runCommand('graph.drive');
  });
}
