import { mixOf, type ProjectMix, setMix } from '@manikin/shared/tools/mixer/settings';
import { currentProject, edit } from '../../editor/document.ts';
import { activeSequence } from '../../editor/selection.ts';

export const MIXER = 'mixer';

/** The selected character's mix, if it has any layers. */
export function activeMix(): ProjectMix | undefined {
  const rig = activeSequence()?.rig;
  const mix = rig && mixOf(currentProject(), rig);
  return mix?.layers.length ? mix : undefined;
}

export function editMix(label: string, changes: Partial<ProjectMix>): void {
  const rig = activeSequence()?.rig;
  if (rig) edit(label, (project) => setMix(project, rig, changes));
}
