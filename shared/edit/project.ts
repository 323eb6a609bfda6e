import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { createNamer, formatCount } from '../base/text.ts';
import { issueIds } from '../model/project/ids.ts';
import { findSequence, type Project } from '../model/project/project.ts';
import { BUILT_IN_RIGS } from '../model/rig/builtIn.ts';
import { MAX_ORIGINAL_BYTES, originalBytes, withoutOriginalKeys } from '../model/sequence/original.ts';
import { propModelsOf } from '../model/sequence/prop.ts';
import { keyCountOf, type Mark, type Sequence } from '../model/sequence/sequence.ts';
import { folderOf, moveToFolder } from './folders.ts';
import { restoreLinks } from './link.ts';
import { steeringIn, withSteering } from './steering.ts';

export type SequenceEdit = (sequence: Sequence) => Sequence;
export type ProjectEdit = (project: Project) => Project;

/** @throws InputError if one project could not hold so many. */
export function checkProjectSize(sequenceCount: number, keyCount: number): void {
  if (sequenceCount > LIMITS.sequences) {
    throw new InputError(`A project holds at most ${formatCount(LIMITS.sequences)} sequences.`);
  }
  if (keyCount > LIMITS.projectKeys)
    throw new InputError(`A project holds at most ${formatCount(LIMITS.projectKeys)} keys.`);
}

export function totalKeys(sequences: readonly Sequence[]): number {
  return sequences.reduce((sum, sequence) => sum + keyCountOf(sequence), 0);
}

/** A sequence that comes from a file or a worker has its own copy of a prop's model. */
function sharingModels(sequences: readonly Sequence[], project: Project): Sequence[] {
  const models = new Map(propModelsOf([...project.sequences, ...sequences]).map((model) => [model.id, model]));
  return sequences.map((sequence) => {
    if (sequence.props.every(({ model }) => models.get(model.id) === model)) return sequence;
    const props = sequence.props.map((prop) => ({ ...prop, model: models.get(prop.model.id) ?? prop.model }));
    return { ...sequence, props };
  });
}

function withSequences(project: Project, sequences: readonly Sequence[]): Project {
  checkProjectSize(sequences.length, totalKeys(sequences));
  return { ...project, sequences: sharingModels(sequences, project) };
}

/** Applies an edit and restores the split-cycle links after it. */
export function applyEdit(sequence: Sequence, edit: SequenceEdit): Sequence {
  return restoreLinks(sequence, edit(sequence));
}

/** Edits one sequence, keeping its links. If nothing changes, the project itself comes back. */
export function editSequence(project: Project, id: string, edit: SequenceEdit): Project {
  const before = findSequence(project, id);
  const after = before && applyEdit(before, edit);
  if (!after || after === before) return project;
  return withSequences(
    project,
    project.sequences.map((sequence) => (sequence === before ? after : sequence)),
  );
}

function withoutMarks(sequence: Sequence, unwanted: (mark: Mark) => boolean): Sequence {
  return sequence.marks.some(unwanted)
    ? { ...sequence, marks: sequence.marks.filter((mark) => !unwanted(mark)) }
    : sequence;
}

/**
 * Appends sequences, each with a fresh id, a name of its own and no transitions. Their imported rigs join the project,
 * unless it has one with the same id, which they then use.
 */
export function addSequences(project: Project, added: readonly Sequence[]): Project {
  const rigs = [...project.rigs];
  const sequences = [...project.sequences];
  const freshName = createNamer(sequences.map(({ name }) => name));
  const { ids, lastIds } = issueIds(project.lastIds, 'sequence', sequences, added.length);
  let room = sequences.reduce((left, { original }) => left - originalBytes(original), MAX_ORIGINAL_BYTES);
  const fitting = (sequence: Sequence): Sequence => {
    const { original } = sequence;
    const bytes = originalBytes(original);
    if (original && bytes > room) return { ...sequence, original: withoutOriginalKeys(original) };
    room -= bytes;
    return sequence;
  };
  for (const [at, sequence] of added.entries()) {
    const known = [...BUILT_IN_RIGS, ...rigs].find((rig) => rig.id === sequence.rig.id);
    if (!known) rigs.push(sequence.rig);
    const unconnected = withoutMarks(fitting(sequence), (mark) => 'transition' in mark);
    sequences.push({ ...unconnected, id: ids[at], name: freshName(sequence.name), rig: known ?? sequence.rig });
  }
  return withSequences({ ...project, rigs, lastIds }, sequences);
}

export function duplicateSequence(project: Project, id: string): Project {
  const original = findSequence(project, id);
  if (!original) return project;
  const added = addSequences(project, [{ ...original, name: `${original.name} copy` }]);
  return moveToFolder(added, [added.sequences[project.sequences.length].id], folderOf(project, id)?.name ?? null);
}

export function renameSequence(project: Project, id: string, wanted: string): Project {
  const name = wanted.trim();
  if (name === '') throw new InputError('A sequence needs a name.');
  if (project.sequences.some((other) => other.id !== id && other.name === name)) {
    throw new InputError(`Another sequence is already called "${name}".`);
  }
  return editSequence(project, id, (sequence) => (sequence.name === name ? sequence : { ...sequence, name }));
}

/** Removes transitions, with their exits and entries. */
export function removeTransitions(project: Project, ids: readonly string[]): Project {
  if (ids.length === 0) return project;
  return {
    ...project,
    graph: { ...project.graph, transitions: project.graph.transitions.filter(({ id }) => !ids.includes(id)) },
    sequences: project.sequences.map((sequence) =>
      withoutMarks(sequence, (mark) => 'transition' in mark && ids.includes(mark.transition)),
    ),
  };
}

/** Removes a sequence with its transitions and layers, and its imported rig if nothing else uses that. */
export function removeSequence(project: Project, id: string): Project {
  if (!findSequence(project, id)) return project;
  const connected = project.graph.transitions.filter(({ from, to }) => from === id || to === id);
  const rest = removeTransitions(
    moveToFolder(project, [id], null),
    connected.map((transition) => transition.id),
  );
  const sequences = rest.sequences.filter((sequence) => sequence.id !== id);
  const { [id]: _, ...positions } = rest.graph.positions;
  const usedRigs = new Set([...sequences.map(({ rig }) => rig.id), ...rest.poses.map(({ rig }) => rig)]);
  const without = {
    ...rest,
    rigs: rest.rigs.filter((rig) => usedRigs.has(rig.id)),
    sequences,
    graph: { ...rest.graph, positions },
    mixer: { ...rest.mixer, layers: rest.mixer.layers.filter((layer) => layer.sequence !== id) },
  };
  return withSteering(without, steeringIn(without));
}
