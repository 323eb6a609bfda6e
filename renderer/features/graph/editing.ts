import { type ProjectEdit, removeTransitions } from '@manikin/shared/edit/project';
import { addConditional, addSpace, changeSpace, steeringIn } from '@manikin/shared/edit/steering';
import type { Transition } from '@manikin/shared/model/project/graph';
import { findSequence } from '@manikin/shared/model/project/project';
import type { BlendSpace, ConditionalTransition } from '@manikin/shared/model/project/steering';
import { loops } from '@manikin/shared/model/sequence/sequence';
import { addTransition, changeTransition, type NewTransition } from '@manikin/shared/tools/transitions/edit';
import { onFreeExits, type PlacedTransition, transitionsBetween } from '@manikin/shared/tools/transitions/transitions';
import { currentProject, edit } from '../../editor/document.ts';
import { notifyFailure } from '../../editor/notices.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import { ANY_STATE, type GraphLink } from './elements.ts';
import { chooseInGraph, graphSequences, selectedConditional, selectedTransition } from './state.ts';
import { suggest } from './suggest.ts';

function showTransition({ id, from }: Pick<Transition, 'id' | 'from'>): void {
  selectSequence(from);
  chooseInGraph(id);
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

/** Selects the first of the transitions that one arrow stands for, and on each further click the next. */
export function showNextOf(links: readonly GraphLink[]): void {
  const shown = links.findIndex(({ id }) => id === (selectedTransition() ?? selectedConditional())?.id);
  const link = links[(shown + 1) % links.length];
  if (link.isConditional) chooseInGraph(link.id);
  else showTransition(link);
}

/** In ms. */
const USUAL_BLEND = 250;
/** With more loops than this, a new blend space starts with one. */
const MAX_AT_FIRST = 12;

function addAndShow(
  label: string,
  transition: Pick<ConditionalTransition, 'from' | 'to' | 'blend'>,
  before: ProjectEdit = (same) => same,
): void {
  const parameter = steeringIn(currentProject()).parameters[0]?.name ?? 'action';
  const whole = { ...transition, conditions: [{ parameter, test: 'above', value: 0.5 } as const], after: 0, entry: 0 };
  if (edit(label, (project) => addConditional(before(project), whole)))
    chooseInGraph(steeringIn(currentProject()).conditionals.at(-1)?.id ?? null);
}

/** Joins two states, or shows the transition that already joins two sequences. A blend space has no frames to leave from. */
export async function connect(fromId: string, toId: string): Promise<void> {
  if ([fromId, toId].every((id) => findSequence(currentProject(), id)))
    await addSuggested(fromId, toId, (existing) => existing === 0);
  else if (toId !== ANY_STATE && toId !== fromId)
    addAndShow('Add transition', { from: fromId === ANY_STATE ? null : fromId, to: toId, blend: USUAL_BLEND });
}

/** Swaps a transition's exit frames for conditions. */
export function giveConditions({ id, from, to, blend }: Transition): void {
  addAndShow('Give a transition conditions', { from, to, blend }, (project) => removeTransitions(project, [id]));
}

/** A blend space of the loops of the active sequence's rig that no space has yet, or else of that sequence. */
export function newSpace(): void {
  const used = new Set(
    steeringIn(currentProject()).spaces.flatMap(({ clips }) => clips.map(({ sequence }) => sequence)),
  );
  const looping = graphSequences().filter((sequence) => loops(sequence) && !sequence.parts);
  const free = looping.filter(({ id }) => !used.has(id));
  const distinct = free.filter(
    (each, index) =>
      free.findIndex(({ speed, sideways }) => speed === each.speed && sideways === each.sideways) === index,
  );
  const members =
    distinct.length > 0 && distinct.length <= MAX_AT_FIRST
      ? distinct
      : [looping.find((each) => each === activeSequence()) ?? looping[0]];
  const space = {
    name: 'Blend',
    parameters: ['forward', 'left'],
    velocity: true,
    turn: 'turn',
    clips: members.map(({ id }) => ({ sequence: id, at: null })),
  };
  if (edit('New blend space', (project) => addSpace(project, space)))
    chooseInGraph(steeringIn(currentProject()).spaces.at(-1)?.id ?? null);
}

export function editSpace(id: string, label: string, changes: Partial<BlendSpace>): void {
  edit(label, (project) => changeSpace(project, id, changes));
}

/** Adds a transition from exits that those between the same two do not use. */
export function addParallel({ from, to }: Transition): Promise<void> {
  return addSuggested(from, to, () => true);
}

export function editTransition(id: string, what: string, changes: Partial<NewTransition>): void {
  edit(`Change a transition's ${what}`, (project) => changeTransition(project, id, changes));
}
