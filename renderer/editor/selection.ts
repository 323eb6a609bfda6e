import { addSequences, editSequence, type ProjectEdit, type SequenceEdit } from '@manikin/shared/edit/project';
import { findSequence, type Project } from '@manikin/shared/model/project/project';
import { hasFigure, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { confirmTyping } from '../ui/typing.ts';
import { fleetingStore, useEditor } from './createStore.ts';
import { currentProject, edit } from './document.ts';

const useSelection = fleetingStore<{ sequence: string | null; joint: { rig: string; bone: number } | null }>({
  sequence: null,
  joint: null,
});

/** The sequence being edited. There is one whenever the project has any. */
export function activeSequence(): Sequence | undefined {
  const project = currentProject();
  return findSequence(project, useSelection.getState().sequence) ?? project.sequences[0];
}

/** Renders on every step of a drag. Where part of it will do, use `useEditor(() => activeSequence()?.part)`. */
export function useActiveSequence(): Sequence | undefined {
  return useEditor(activeSequence);
}

export function hasActiveFigure(): boolean {
  const sequence = activeSequence();
  return sequence !== undefined && hasFigure(sequence);
}

export function selectSequence(id: string): void {
  if (id === useSelection.getState().sequence) return;
  confirmTyping();
  useSelection.setState({ sequence: id });
}

/** A bone of the active sequence's rig, or −1. */
export function selectedBone(): number {
  const { joint } = useSelection.getState();
  return joint && joint.rig === activeSequence()?.rig.id ? joint.bone : -1;
}

export function selectBone(bone: number): void {
  const rig = activeSequence()?.rig.id;
  if (bone !== selectedBone()) useSelection.setState({ joint: rig === undefined || bone < 0 ? null : { rig, bone } });
}

/** Edits the active sequence as one undo step, keeping its links. */
export function editActive(label: string, change: SequenceEdit): boolean {
  const id = activeSequence()?.id;
  return id !== undefined && edit(label, (project) => editSequence(project, id, change));
}

/**
 * Adds sequences as one undo step and selects the first. Gives them as the project holds them, or none if refused.
 * @param before Is part of the same step.
 */
export function addAndSelect(
  label: string,
  sequences: readonly Sequence[],
  before: ProjectEdit = (project) => project,
): readonly Sequence[] {
  // They need not end up last: the edit may stop a recording, which is then added too.
  let added: readonly Sequence[] = [];
  const add = (project: Project): Project => {
    const grown = addSequences(before(project), sequences);
    added = grown.sequences.slice(-sequences.length);
    return grown;
  };
  if (sequences.length === 0 || !edit(label, add)) return [];
  selectSequence(added[0].id);
  return added;
}
