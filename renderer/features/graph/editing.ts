import type { Transition } from '@manikin/shared/model/project/graph';
import { findSequence } from '@manikin/shared/model/project/project';
import { addTransition, changeTransition, type NewTransition } from '@manikin/shared/tools/transitions/edit';
import { currentProject, edit } from '../../editor/document.ts';
import { notifyFailure } from '../../editor/notices.ts';
import { selectSequence } from '../../editor/selection.ts';
import { chooseTransition } from './state.ts';
import { suggest } from './suggest.ts';

export function showTransition({ id, from }: Transition): void {
  selectSequence(from);
  chooseTransition(id);
}

/** A new transition starts as the best suggestion, so that it looks right before anything is typed. */
export async function connect(fromId: string, toId: string): Promise<void> {
  const [from, to] = [fromId, toId].map((id) => findSequence(currentProject(), id));
  if (!from || !to) return;
  const suggestions = await suggest(from, to).catch(notifyFailure);
  if (!suggestions || !edit('Add transition', (project) => addTransition(project, suggestions[0].transition))) return;
  const { transitions } = currentProject().graph;
  showTransition(transitions[transitions.length - 1]);
}

export function editTransition(id: string, what: string, changes: Partial<NewTransition>): void {
  edit(`Change a transition's ${what}`, (project) => changeTransition(project, id, changes));
}
