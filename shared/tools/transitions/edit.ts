import { InputError } from '../../base/errors.ts';
import { clamp, isIndex } from '../../base/math/scalar.ts';
import { editSequence } from '../../edit/project.ts';
import type { Graph, Transition } from '../../model/project/graph.ts';
import { issueIds } from '../../model/project/ids.ts';
import { findSequence, type Project } from '../../model/project/project.ts';
import type { Mark, Sequence } from '../../model/sequence/sequence.ts';
import { MAX_SPAN_TICKS } from '../../runtime/controller/table.ts';
import { findTransition, type PlacedTransition } from './transitions.ts';

export type NewTransition = Omit<PlacedTransition, 'id'>;

function withTransitions(project: Project, transitions: readonly Transition[]): Project {
  return { ...project, graph: { ...project.graph, transitions } };
}

function sequenceWithFrames(project: Project, id: string, frames: readonly number[]): Sequence {
  const sequence = findSequence(project, id);
  if (!sequence) throw new InputError('A transition needs a sequence at each end.');
  const stray = frames.find((frame) => !isIndex(frame, sequence.frameCount));
  if (stray === undefined) return sequence;
  throw new InputError(`"${sequence.name}" has no frame ${stray}: its last is ${sequence.frameCount - 1}.`);
}

function check(project: Project, { from, to, exits, entry, blend }: NewTransition): void {
  const [source, destination] = [sequenceWithFrames(project, from, exits), sequenceWithFrames(project, to, [entry])];
  if (source.rig.id !== destination.rig.id) {
    throw new InputError(`"${source.name}" and "${destination.name}" have different rigs. Retarget one of them first.`);
  }
  if (exits.length === 0) throw new InputError('A transition needs at least one exit frame.');
  if (!(blend >= 0 && blend <= MAX_SPAN_TICKS)) throw new InputError('A blend lasts from 0 to 32,767 ms.');
}

/** Stores a transition, in its old place in the order if it has one. Sequences whose marks stay are not touched. */
function put(project: Project, placed: PlacedTransition): Project {
  check(project, placed);
  const { id, from, to, blend, movement, exits, entry } = placed;
  const sequences = project.sequences.map((sequence) => {
    const wanted: Mark[] = [...new Set(sequence.id === from ? exits : [])].map((frame) => ({
      frame,
      kind: 'exit',
      transition: id,
    }));
    if (sequence.id === to) wanted.push({ frame: entry, kind: 'entry', transition: id });
    const isOwn = (mark: Mark): boolean => 'transition' in mark && mark.transition === id;
    const describe = (marks: readonly Mark[]): string => String(marks.map(({ kind, frame }) => kind + frame).sort());
    if (describe(sequence.marks.filter(isOwn)) === describe(wanted)) return sequence;
    const marks = [...sequence.marks.filter((mark) => !isOwn(mark)), ...wanted].sort((a, b) => a.frame - b.frame);
    return { ...sequence, marks };
  });
  const { transitions } = project.graph;
  const transition = { id, from, to, blend, movement };
  const index = transitions.findIndex((each) => each.id === id);
  return withTransitions(
    { ...project, sequences },
    index < 0 ? [...transitions, transition] : transitions.with(index, transition),
  );
}

/** The new transition is the last of the graph's. */
export function addTransition(project: Project, transition: NewTransition): Project {
  const { ids, lastIds } = issueIds(project.lastIds, 'transition', project.graph.transitions);
  return put({ ...project, lastIds }, { ...transition, id: ids[0] });
}

/** With a new destination and no new entry frame, the entry stays if the destination is long enough. */
export function changeTransition(project: Project, id: string, changes: Partial<NewTransition>): Project {
  const before = findTransition(project, id);
  if (!before) return project;
  const { frameCount } = sequenceWithFrames(project, changes.to ?? before.to, []);
  const after = { ...before, entry: Math.min(before.entry, frameCount - 1), ...changes };
  return JSON.stringify(after) === JSON.stringify(before) ? project : put(project, after);
}

/** The transitions that leave a sequence, in the order in which they are tried. */
export function transitionsFrom({ transitions }: Graph, sequenceId: string): Transition[] {
  return transitions.filter(({ from }) => from === sequenceId);
}

/** Moves a transition to a place, from 0, among those that leave its sequence. */
export function setTransitionOrder(project: Project, id: string, place: number): Project {
  const { transitions } = project.graph;
  const moving = transitions.find((transition) => transition.id === id);
  if (!moving) return project;
  const siblings = transitionsFrom(project.graph, moving.from);
  const displaced = siblings[clamp(place, 0, siblings.length - 1)];
  if (displaced === moving) return project;
  const others = transitions.filter((transition) => transition !== moving);
  return withTransitions(project, others.toSpliced(transitions.indexOf(displaced), 0, moving));
}

/** Places nodes of the graph panel, by sequence id. */
export function placeNodes(project: Project, positions: Graph['positions']): Project {
  const merged = { ...project.graph.positions, ...positions };
  const unchanged = JSON.stringify(merged) === JSON.stringify(project.graph.positions);
  return unchanged ? project : { ...project, graph: { ...project.graph, positions: merged } };
}

/** How a sequence shares the figure with other controllers. A part list of every bone is stored as null. */
export function setLayering(
  project: Project,
  id: string,
  changes: Partial<Pick<Sequence, 'priority' | 'parts'>>,
): Project {
  return editSequence(project, id, (sequence) => {
    const { priority, parts: wanted } = { ...sequence, ...changes };
    const bones = wanted && [...new Set(wanted)].sort((a, b) => a - b);
    const parts = bones?.length === sequence.rig.bones.length ? null : bones;
    const unchanged = priority === sequence.priority && String(parts) === String(sequence.parts);
    return unchanged ? sequence : { ...sequence, priority, parts };
  });
}
