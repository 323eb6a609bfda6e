import { addSequences } from '@manikin/shared/edit/project';
import { EMPTY_PROJECT } from '@manikin/shared/project/project';
import type { Sequence } from '@manikin/shared/sequence/sequence';
import { walkSample } from '../../assets/samples/walk.ts';
import { isUnsaved, markAsSamples, rotFileOf } from '../files/state.ts';
import { committedProject, replaceProject } from '../store/document.ts';
import { play } from '../store/playback.ts';
import { addAndSelect, selectSequence } from '../store/selection.ts';
import { keepingStartScreen } from './state.ts';

export function playLaunchSample(): void {
  replaceProject(addSequences(EMPTY_PROJECT, [walkSample()]));
  play();
}

/** Plays a sample, adding it to the library unless it is there untouched. */
export function showSample(sample: Sequence): void {
  const present = committedProject().sequences.find(
    ({ id, name }) => name === sample.name && !isUnsaved(id) && !rotFileOf(id),
  );
  if (present) selectSequence(present.id);
  else keepingStartScreen(() => markAsSamples(addAndSelect(`Add the ${sample.name} sample`, [sample])));
  play();
}
