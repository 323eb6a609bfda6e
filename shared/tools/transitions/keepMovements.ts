import { invertMove, moveBetween, moved, type Placement } from '../../base/math/placement.ts';
import { placementAtFrame } from '../../evaluate/path.ts';
import { findSequence, type Project } from '../../model/project/project.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { movementOf, placementOf } from './driverGraph.ts';
import { placedTransitions } from './transitions.ts';

/**
 * Adjusts authored movements for sequences whose paths have taken over travel from their bodies, as Extract path does.
 * Otherwise a movement that took over a turn of the hips would make that turn a second time.
 *
 * @param project As it was before.
 * @param rerouted The new sequences, with the ids and frames that they had. They are not put into the project.
 */
export function withMovementsKept(project: Project, rerouted: readonly Sequence[]): Project {
  const takenOver = (id: string, frame: number): Placement => {
    const before = findSequence(project, id) as Sequence;
    const after = rerouted.find((sequence) => sequence.id === id) ?? before;
    return moveBetween(placementAtFrame(before, frame), placementAtFrame(after, frame));
  };
  const transitions = placedTransitions(project).map(({ exits, entry, ...transition }) => {
    const { from, to, movement } = transition;
    if (!movement) return transition;
    const fromExit = moved(invertMove(takenOver(from, exits[0])), placementOf(movement));
    return { ...transition, movement: movementOf(moved(fromExit, takenOver(to, entry))) };
  });
  return { ...project, graph: { ...project.graph, transitions } };
}
