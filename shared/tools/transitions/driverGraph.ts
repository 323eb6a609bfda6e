import type { Placement } from '../../base/math/placement.ts';
import { RADIANS_PER_COUNT, roundHalfAway } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { steadyVelocity } from '../../evaluate/path.ts';
import type { Movement } from '../../model/project/graph.ts';
import { findSequence, type Project } from '../../model/project/project.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import type { DriverGraph, GraphSequence, GraphTransition } from '../../runtime/controller/graph.ts';
import { editorFigure } from './graphFigure.ts';
import { graphPath } from './graphPath.ts';
import { graphContacts, graphSteering, steeringOfSequences } from './graphSteering.ts';
import { type PlacedTransition, transitionsAmong } from './transitions.ts';

// The document counts in ms and mm; a driver, like a built clip, in seconds and metres.

export function placementOf({ forward, left, turn }: Movement): Placement {
  return { x: left / 1000, z: forward / 1000, heading: turn * RADIANS_PER_COUNT };
}

export function movementOf({ x, z, heading }: Placement): Movement {
  return {
    forward: roundHalfAway(z * 1000),
    left: roundHalfAway(x * 1000),
    turn: roundHalfAway(heading / RADIANS_PER_COUNT),
  };
}

export const graphSequence = memoize((sequence: Sequence): GraphSequence => {
  const { x, z, heading } = steadyVelocity(sequence);
  return {
    name: sequence.name,
    type: loops(sequence) ? 'cycle' : 'once',
    frameCount: sequence.frameCount,
    duration: sequence.duration / 1000,
    frameDurations: sequence.frameDurations?.map((duration) => duration / 1000) ?? null,
    speed: z,
    sideways: x,
    turnRate: heading,
    path: graphPath(sequence),
    priority: sequence.priority,
    parts: sequence.parts?.map((bone) => sequence.rig.bones[bone].name) ?? null,
  };
});

export function graphTransition({
  from,
  to,
  exits,
  entry,
  blend,
  movement,
}: Omit<PlacedTransition, 'id'>): GraphTransition {
  return { from, to, exits, entry, blend: blend / 1000, movement: movement && placementOf(movement) };
}

/** In seconds: how long one driver takes to show over another. */
const FADE = 0.25;

/** Sequences of one rig, in the order given, with the transitions and blend spaces among them. Its figure is the editor's. */
export function driverGraph(project: Project, sequences: readonly Sequence[]): DriverGraph {
  const names = Object.fromEntries(sequences.map(({ id, name }) => [id, name]));
  const steering = steeringOfSequences(project, sequences);
  const steered = new Set([
    ...steering.spaces.flatMap(({ clips }) => clips.map(({ sequence }) => sequence)),
    ...steering.conditionals.flatMap(({ from, to }) => [from, to]),
  ]);
  const figure = editorFigure(sequences[0].rig);
  return {
    sequences: sequences.map((sequence) => {
      // An export's copy has been baked, and lost the holds that say when its feet are down.
      const contacts =
        figure && steered.has(sequence.id) && graphContacts(findSequence(project, sequence.id) ?? sequence);
      return contacts ? { ...graphSequence(sequence), contacts } : graphSequence(sequence);
    }),
    transitions: transitionsAmong(project, sequences).map((transition) =>
      graphTransition({ ...transition, from: names[transition.from], to: names[transition.to] }),
    ),
    routes: true,
    fade: FADE,
    ...graphSteering(steering, sequences),
    figure,
  };
}
