import { addSequences } from '@manikin/shared/edit/project';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { addGaitSet } from '@manikin/shared/tools/gait/inProject';
import { waveSample } from './samples/wave.ts';

/** The human's set, which is `clips`, and a wave to play over it. */
export function sampleProject(clips: readonly Sequence[]): Project {
  return addSequences(addGaitSet(EMPTY_PROJECT, clips), [waveSample()]);
}
