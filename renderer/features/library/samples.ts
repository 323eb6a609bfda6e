import { addSequences } from '@manikin/shared/edit/project';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { launchWalk } from '../../../assets/samples/launchWalk.ts';
import { runCommand } from '../../editor/commands/table.ts';
import { committedProject, replaceProject } from '../../editor/document.ts';
import { play } from '../../editor/playback.ts';
import { addAndSelect } from '../../editor/selection.ts';
import { confirmLeaving, inTurn, isUnsaved, markAsSamples } from '../files/index.ts';
import { keepingStartScreen, showSequence } from './state.ts';

/** The keys of the samples added so far, which tell them from a user's sequence of the same name. */
const sampleKeys = new WeakSet<Sequence['tracks']>();

export function playLaunchSample(): void {
  const walk = launchWalk();
  sampleKeys.add(walk.tracks);
  replaceProject(addSequences(EMPTY_PROJECT, [walk]));
  play();
}

/** Plays a sample, adding it to the library unless it is there untouched. */
export function showSample(sample: Sequence): void {
  const present = committedProject().sequences.find(
    (each) => each.name === sample.name && sampleKeys.has(each.tracks) && !isUnsaved(each),
  );
  sampleKeys.add(sample.tracks);
  if (present) showSequence(present.id);
  else keepingStartScreen(() => markAsSamples(addAndSelect(`Add the ${sample.name} sample`, [sample])));
  play();
}

/** Opens on the course, so that the first key steers. */
export function openSampleProject(): Promise<void> {
  return inTurn(async () => {
    if (!(await confirmLeaving())) return;
    const { makeSampleProject } = await import('./makeSampleProject.ts');
    replaceProject(await makeSampleProject());
    void runCommand('graph.play');
  });
}
