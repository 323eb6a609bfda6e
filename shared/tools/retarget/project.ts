import { range, roundHalfAway } from '../../base/math/scalar.ts';
import { scalePath, withPath } from '../../edit/path.ts';
import { addSequences } from '../../edit/project.ts';
import { addSteering } from '../../edit/steering.ts';
import { placementAt } from '../../evaluate/path.ts';
import type { Transition } from '../../model/project/graph.ts';
import { findSequence, type Project } from '../../model/project/project.ts';
import { isBuiltIn } from '../../model/rig/builtIn.ts';
import { isClassic } from '../../model/rig/classic.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, intervalCount } from '../../model/sequence/time.ts';
import { addTransition, placeNodes } from '../transitions/edit.ts';
import { steeringOfSequences } from '../transitions/graphSteering.ts';
import { withMovementsKept } from '../transitions/keepMovements.ts';
import { transitionsAmong } from '../transitions/transitions.ts';
import { retargetScale } from './retarget.ts';

// `results` are what `retarget` made of some of a project's sequences, and still have their ids.

/** A result with its source's own path, to scale, in place of one that has taken over travel from the body. */
function onSourcePath(source: Sequence, result: Sequence): Sequence {
  const scaled = scalePath(source, retargetScale(source.rig, result.rig));
  const pace = source.duration / (result.duration || 1);
  return withPath(
    result,
    range(intervalCount(result) + 1).map((frame) => placementAt(scaled, pace * frameToTime(result, frame))),
  );
}

/** Puts each result in its source's place. The movements of their transitions scale with them. */
export function replaceRetargeted(project: Project, results: readonly Sequence[]): Project {
  const resultOf = new Map(results.map((result) => [result.id, result]));
  const scaled = (transition: Transition): Transition => {
    const { from, movement } = transition;
    const [source, result] = [findSequence(project, from), resultOf.get(from)];
    if (!movement || !source || !result) return transition;
    const size = retargetScale(source.rig, result.rig);
    const [forward, left] = [movement.forward, movement.left].map((length) => roundHalfAway(size * length));
    return { ...transition, movement: { ...movement, forward, left } };
  };
  const graph = { ...project.graph, transitions: project.graph.transitions.map(scaled) };
  const unrouted = project.sequences.map((source) => {
    const result = resultOf.get(source.id) ?? source;
    const hasMovement = graph.transitions.some(({ from, to, movement }) => movement && [from, to].includes(source.id));
    return hasMovement && isClassic(result.rig) && !isClassic(source.rig) ? onSourcePath(source, result) : result;
  });
  const sequences = project.sequences.map((source) => resultOf.get(source.id) ?? source);
  const used = new Set([...sequences.map(({ rig }) => rig.id), ...project.poses.map(({ rig }) => rig)]);
  const rigs = [...new Set([...project.rigs, ...results.map(({ rig }) => rig)])].filter(
    (rig) => used.has(rig.id) && !isBuiltIn(rig),
  );
  return { ...withMovementsKept({ ...project, graph, sequences: unrouted }, results), sequences, rigs };
}

/** Appends the results as copies named after their rig, with a copy of each transition between two of them. */
export function addRetargeted(project: Project, results: readonly Sequence[]): Project {
  const added = addSequences(
    project,
    results.map((result) => ({ ...result, name: `${result.name} on ${result.rig.name}` })),
  );
  const copyOf = (id: string): string =>
    added.sequences[project.sequences.length + results.findIndex((each) => each.id === id)].id;
  const connected = transitionsAmong(replaceRetargeted(project, results), results).reduce(
    (rest, { id: _, from, to, ...transition }) =>
      addTransition(rest, { ...transition, from: copyOf(from), to: copyOf(to) }),
    added,
  );
  // The graph shows one rig at a time, so the copies can stand where their sources do.
  const { positions } = project.graph;
  return placeNodes(
    addSteering(connected, steeringOfSequences(project, results), copyOf),
    Object.fromEntries(results.filter(({ id }) => positions[id]).map(({ id }) => [copyOf(id), positions[id]])),
  );
}
