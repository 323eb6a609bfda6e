import { memoize } from '../../base/memoize.ts';
import type { Project } from '../../model/project/project.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { startOf, steeringOfSequences } from './graphSteering.ts';
import { placedTransitions } from './transitions.ts';

export interface GraphProblem {
  readonly kind: 'unreachable' | 'deadEnd' | 'partsDiffer';
  readonly sequenceId: string;
  readonly frame: number;
  readonly message: string;
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** The ways out of a state. One with conditions, or a blend space's way to its clips, is open on every frame. */
type Leaving = ReadonlyMap<string, readonly { readonly to: string; readonly exits?: readonly number[] }[]>;

function reachableFrom(start: string, leaving: Leaving): Set<string> {
  const reached = new Set([start]);
  for (const id of reached) for (const { to } of leaving.get(id) ?? []) reached.add(to);
  return reached;
}

function deadEnd(sequence: Sequence, leaving: Leaving): GraphProblem | null {
  const { id: sequenceId, name, frameCount } = sequence;
  const last = frameCount - 1;
  const exits = leaving.get(sequenceId)?.flatMap(({ to, exits = [last] }) => (to === sequenceId ? [] : exits)) ?? [];
  if (exits.length === 0) {
    return { kind: 'deadEnd', sequenceId, frame: 0, message: `Dead end: no transition leaves "${name}".` };
  }
  if (loops(sequence) || exits.includes(last)) return null;
  const message = `Dead end: "${name}" has no exit on its last frame, so it cannot be left once it has finished.`;
  return { kind: 'deadEnd', sequenceId, frame: last, message };
}

/** Sequences that one controller would play. Playback is taken to start where a driver does, or at the first that is left. */
function routeProblems(project: Project, sequences: readonly Sequence[]): GraphProblem[] {
  const steering = steeringOfSequences(project, sequences);
  const states = [...sequences, ...steering.spaces];
  const ids = new Set(states.map(({ id }) => id));
  const ways = [
    ...placedTransitions(project).filter(({ from }) => ids.has(from)),
    ...steering.conditionals.flatMap(({ from, to }) =>
      (from === null ? [...ids] : [from]).map((id) => ({ from: id, to })),
    ),
    ...steering.spaces.flatMap(({ id, clips }) =>
      clips.flatMap(({ sequence }) => [
        { from: id, to: sequence },
        { from: sequence, to: id },
      ]),
    ),
  ];
  const leaving = groupBy(ways, ({ from }) => from);
  const start = states.find(({ id }) => id === startOf(steering)) ?? sequences.find(({ id }) => leaving.has(id));
  if (!start) return [];
  const reached = reachableFrom(start.id, leaving);
  const fromAny = steering.conditionals.filter(({ from }) => from === null).map(({ to }) => to);
  const joined = new Set([...fromAny, ...ways.flatMap(({ from, to }) => (fromAny.includes(to) ? [] : [from, to]))]);
  return sequences.flatMap((sequence): GraphProblem | GraphProblem[] => {
    if (reached.has(sequence.id)) return deadEnd(sequence, leaving) ?? [];
    // A recorded drive, or a character's own clips beside a wired set, were never meant to be in the graph.
    if (!joined.has(sequence.id) && (!loops(sequence) || steering.spaces.length > 0)) return [];
    const message = `Unreachable: no transitions lead from "${start.name}" to "${sequence.name}".`;
    return { kind: 'unreachable', sequenceId: sequence.id, frame: 0, message };
  });
}

/** Sequences are judged with those of the same rig and part list. A set with no transition at all has no problems. */
export const findGraphProblems = memoize((project: Project): readonly GraphProblem[] => {
  const transitions = placedTransitions(project);
  const layerOf = ({ rig, parts }: Sequence): string => `${rig.id} ${parts}`;
  const byId = Object.fromEntries(project.sequences.map((sequence) => [sequence.id, sequence]));
  const acrossLayers = transitions
    .filter(({ from, to }) => layerOf(byId[from]) !== layerOf(byId[to]))
    .map(
      ({ from, to, exits }): GraphProblem => ({
        kind: 'partsDiffer',
        sequenceId: from,
        frame: exits[0] ?? 0,
        message: `"${byId[from].name}" and "${byId[to].name}" drive different parts, so some will jump after the blend.`,
      }),
    );
  const layers = [...groupBy(project.sequences, layerOf).values()];
  return [...layers.flatMap((sequences) => routeProblems(project, sequences)), ...acrossLayers];
});
