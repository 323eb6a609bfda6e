import { editSequence } from '@manikin/shared/edit/project';
import { extractPath, hasBodyTravel } from '@manikin/shared/tools/path/extractPath';
import { withMovementsKept } from '@manikin/shared/tools/transitions/keepMovements';
import { edit } from '../../editor/document.ts';
import { notify } from '../../editor/notices.ts';
import { activeSequence } from '../../editor/selection.ts';

export function extractActivePath(): void {
  const sequence = activeSequence();
  if (!sequence) return;
  if (!hasBodyTravel(sequence)) {
    notify("The body's keys hold no travel or turning to extract.");
    return;
  }
  edit('Extract path', (project) => {
    const extracted = extractPath(sequence);
    return editSequence(withMovementsKept(project, [extracted]), sequence.id, () => extracted);
  });
}
