import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { findSequence } from '@manikin/shared/model/project/project';
import type { Limb, Rig } from '@manikin/shared/model/rig/rig';
import type { Skin } from '@manikin/shared/model/rig/skin';
import { correctRig } from '@manikin/shared/tools/rigging/correct';
import { type RigSetup, setupOf } from '@manikin/shared/tools/rigging/setup';
import { edit } from '../../../editor/document.ts';
import { activeSequence } from '../../../editor/selection.ts';

/** Corrects the active sequence's rig as one undo step. In a drag, `change` gets the rig that the drag began with. */
export function editSetup(label: string, change: (rig: Rig, skin: Skin) => RigSetup): void {
  const id = activeSequence()?.id ?? null;
  edit(label, (project) => {
    const rig = findSequence(project, id)?.rig;
    return rig ? correctRig(project, rig.id, change(rig, skinOf(rig))) : project;
  });
}

export function editLimbs(label: string, change: (rig: Rig, skin: Skin) => Limb[]): void {
  editSetup(label, (rig, skin) => ({ ...setupOf(rig), limbs: change(rig, skin) }));
}
