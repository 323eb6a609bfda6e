import type { Transition } from '@manikin/shared/model/project/graph';
import { findSequence } from '@manikin/shared/model/project/project';
import { addTransition, changeTransition, type NewTransition } from '@manikin/shared/tools/transitions/edit';
import { onFreeExits, type PlacedTransition, transitionsBetween } from '@manikin/shared/tools/transitions/transitions';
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
async function addSuggested(fromId: string, toId: string, isWanted: (existing: number) => boolean): Promise<void> {
  const [from, to] = [fromId, toId].map((id) => findSequence(currentProject(), id));
  if (!from || !to) return;
  const between = (): PlacedTransition[] => transitionsBetween(currentProject(), fromId, toId);
  const suggestions = isWanted(between().length) ? await suggest(from, to).catch(notifyFailure) : [];
  if (!suggestions) return;
  // Another drag may have joined the two while that was worked out.
  const existing = between();
  const added =
    isWanted(existing.length) &&
    onFreeExits(
      suggestions.map(({ transition }) => transition),
      existing,
      from.frameCount,
    );
  if (added && !edit('Add transition', (project) => addTransition(project, added))) return;
  const shown = between().at(added ? -1 : 0);
  if (shown) showTransition(shown);
}

/** Joins two sequences, or shows the transition that already does. */
export function connect(fromId: string, toId: string): Promise<void> {
  return addSuggested(fromId, toId, (existing) => existing === 0);
}

/** Adds a transition from exits that those between the same two do not use. */
export function addParallel({ from, to }: Transition): Promise<void> {
  return addSuggested(from, to, () => true);
}

export function editTransition(id: string, what: string, changes: Partial<NewTransition>): void {
  edit(`Change a transition's ${what}`, (project) => changeTransition(project, id, changes));
}
