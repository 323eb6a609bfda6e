import { InputError } from '../base/errors.ts';
import { createNamer } from '../base/text.ts';
import { issueIds } from '../model/project/ids.ts';
import { findSequence, type Project } from '../model/project/project.ts';
import {
  type BlendSpace,
  type ConditionalTransition,
  NO_STEERING,
  type Parameter,
  parametersUsed,
  type Steering,
  steeringAmong,
} from '../model/project/steering.ts';
import { loops } from '../model/sequence/sequence.ts';
import { MAX_SPACE_CLIPS } from '../runtime/controller/steering.ts';

/** In ms. */
const USUAL_SMOOTHING = 300;

export function steeringIn({ graph }: Project): Steering {
  return graph.steering ?? NO_STEERING;
}

/** Stores steering without what leads nowhere, and with each parameter that it reads. */
export function withSteering(project: Project, wanted: Steering): Project {
  const ids = new Set(project.sequences.map(({ id }) => id));
  const kept = steeringAmong(wanted, (id) => ids.has(id));
  const parameters = parametersUsed(kept).map(
    (name) =>
      wanted.parameters.find((each) => each.name === name) ?? { name, smoothing: USUAL_SMOOTHING, trigger: false },
  );
  const steering = { ...kept, parameters };
  if (JSON.stringify(steering) === JSON.stringify(steeringIn(project))) return project;
  const gone = steeringIn(project).spaces.filter(({ id }) => !kept.spaces.some((space) => space.id === id));
  const positions = Object.fromEntries(
    Object.entries(project.graph.positions).filter(([id]) => !gone.some((space) => space.id === id)),
  );
  const { transitions } = project.graph;
  const isEmpty = kept.spaces.length + kept.conditionals.length === 0;
  return { ...project, graph: isEmpty ? { transitions, positions } : { transitions, positions, steering } };
}

/** Spaces and transitions of both kinds are counted together. */
function withNewId(project: Project): [Project, string] {
  const { spaces, conditionals } = steeringIn(project);
  const { ids, lastIds } = issueIds(project.lastIds, 'transition', [
    ...project.graph.transitions,
    ...spaces,
    ...conditionals,
  ]);
  return [{ ...project, lastIds }, ids[0]];
}

function checkNames(names: readonly string[]): void {
  if (names.some((name) => name.trim() === '')) throw new InputError('A parameter needs a name.');
}

function checkSpace(project: Project, { name, parameters, clips }: Omit<BlendSpace, 'id'>): void {
  checkNames(parameters);
  if (name.trim() === '') throw new InputError('A blend space needs a name.');
  if (new Set(parameters).size < parameters.length) throw new InputError('The two axes need different parameters.');
  if (clips.length > MAX_SPACE_CLIPS) throw new InputError(`A blend space holds at most ${MAX_SPACE_CLIPS} clips.`);
  const stray = clips.map(({ sequence }) => findSequence(project, sequence)).find((each) => each && !loops(each));
  if (stray) throw new InputError(`"${stray.name}" plays once. Only loops can be in a blend space.`);
}

/** The new space is the last, and has a name that no sequence or other space has. */
export function addSpace(project: Project, space: Omit<BlendSpace, 'id'>): Project {
  checkSpace(project, space);
  const [counted, id] = withNewId(project);
  const steering = steeringIn(project);
  const name = createNamer([...project.sequences, ...steering.spaces].map((each) => each.name))(space.name);
  return withSteering(counted, { ...steering, spaces: [...steering.spaces, { ...space, id, name }] });
}

/** A space that is left with no clips is removed, with its transitions. */
export function changeSpace(project: Project, id: string, changes: Partial<Omit<BlendSpace, 'id'>>): Project {
  const steering = steeringIn(project);
  const spaces = steering.spaces.map((before) => {
    if (before.id !== id) return before;
    const { clips, ...space } = { ...before, ...changes };
    checkSpace(project, { ...space, clips: changes.clips ?? [] });
    const taken = [...project.sequences, ...steering.spaces].some(
      (other) => other.id !== id && other.name === changes.name,
    );
    if (taken) throw new InputError(`Something else is already called "${changes.name}".`);
    const fitted = clips.map((clip) => ({
      ...clip,
      at: clip.at && space.parameters.map((_, axis) => clip.at?.[axis] ?? 0),
    }));
    return { ...space, clips: fitted };
  });
  return withSteering(project, { ...steering, spaces });
}

/** The new transition is the last. */
export function addConditional(project: Project, transition: Omit<ConditionalTransition, 'id'>): Project {
  const [counted, id] = withNewId(project);
  const steering = steeringIn(project);
  return withSteering(counted, { ...steering, conditionals: [...steering.conditionals, { ...transition, id }] });
}

/** Null removes it. */
export function changeConditional(
  project: Project,
  id: string,
  changes: Partial<Omit<ConditionalTransition, 'id'>> | null,
): Project {
  checkNames(changes?.conditions?.map(({ parameter }) => parameter) ?? []);
  const steering = steeringIn(project);
  const conditionals = steering.conditionals.flatMap((each) =>
    each.id !== id ? each : changes ? { ...each, ...changes } : [],
  );
  return withSteering(project, { ...steering, conditionals });
}

/** Has a transition tried before the one that now comes before it from the same state. */
export function tryEarlier(project: Project, id: string): Project {
  const steering = steeringIn(project);
  const list = steering.conditionals;
  const at = list.findIndex((each) => each.id === id);
  const before = list.findLastIndex(
    ({ from }, index) => index < at && (from === null || list[at].from === null || from === list[at].from),
  );
  return before < 0
    ? project
    : withSteering(project, { ...steering, conditionals: list.toSpliced(at, 1).toSpliced(before, 0, list[at]) });
}

export function changeParameter(project: Project, name: string, changes: Partial<Omit<Parameter, 'name'>>): Project {
  const steering = steeringIn(project);
  const parameters = steering.parameters.map((each) => (each.name === name ? { ...each, ...changes } : each));
  return withSteering(project, { ...steering, parameters });
}

/** Adds a copy of some steering whose sequences `copyOf` finds in the project. Parameters that it has already stay as they are. */
export function addSteering(project: Project, source: Steering, copyOf: (sequence: string) => string): Project {
  const spaceIds = new Map<string, string>();
  let result = project;
  for (const { id, clips, ...space } of source.spaces) {
    const looping = clips
      .map((clip) => ({ ...clip, sequence: copyOf(clip.sequence) }))
      .filter(({ sequence }) => findSequence(project, sequence)?.type !== 'once');
    result = addSpace(result, { ...space, clips: looping });
    if (looping.length > 0) spaceIds.set(id, steeringIn(result).spaces.at(-1)?.id ?? '');
  }
  const stateOf = (id: string): string => spaceIds.get(id) ?? copyOf(id);
  for (const { id: _, from, to, ...rest } of source.conditionals) {
    result = addConditional(result, { ...rest, from: from && stateOf(from), to: stateOf(to) });
  }
  return withSteering(result, {
    ...steeringIn(result),
    parameters: [...steeringIn(project).parameters, ...source.parameters],
  });
}
