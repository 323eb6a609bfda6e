import { findSequence } from '@manikin/shared/model/project/project';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { correctRig } from '@manikin/shared/tools/rigging/correct';
import type { RigSetup } from '@manikin/shared/tools/rigging/setup';
import { edit } from '../../editor/document.ts';
import { activeSequence } from '../../editor/selection.ts';

/** Corrects the active sequence's rig as one undo step. In a drag, `change` gets the rig that the drag began with. */
export function editSetup(label: string, change: (rig: Rig) => RigSetup): void {
  const id = activeSequence()?.id ?? null;
  edit(label, (project) => {
    const rig = findSequence(project, id)?.rig;
    return rig ? correctRig(project, rig.id, change(rig)) : project;
  });
}
