import { type ProjectMix, setMix } from '@manikin/shared/tools/mixer/settings';
import { edit } from '../../editor/document.ts';

export const MIXER = 'mixer';

export function editMix(label: string, changes: Partial<ProjectMix>): void {
  edit(label, (project) => setMix(project, changes));
}
