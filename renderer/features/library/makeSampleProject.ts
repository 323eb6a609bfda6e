import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import { HUMAN_RIG } from '@manikin/shared/model/rig/human';
import { clipsFor } from '@manikin/shared/tools/gait/clips';
import { styleSettings } from '@manikin/shared/tools/gait/styles';
import { sampleProject } from '../../../assets/sampleProject.ts';
import { notify } from '../../editor/notices.ts';
import { makeInBackground } from '../gait/index.ts';

export async function makeSampleProject(): Promise<Project> {
  notify('Making the sample project’s clips…');
  const clips = clipsFor(HUMAN_RIG).map(({ name }) => name);
  return sampleProject(
    await makeInBackground(EMPTY_PROJECT, { rig: HUMAN_RIG, settings: styleSettings('neutral'), clips }),
  );
}
