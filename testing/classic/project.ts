import { range } from '@manikin/shared/base/math/scalar';
import { addSequences } from '@manikin/shared/edit/project';
import type { Movement } from '@manikin/shared/model/project/graph';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import { figureBone } from '@manikin/shared/model/rig/figure';
import { subtree } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { addTransition, placeNodes, setLayering } from '@manikin/shared/tools/transitions/edit';
import { SAMPLES } from './samples.ts';

/** Each sample, and where its node is. */
const NODES = { Idle: [-250, 0], Walk: [0, -80], Run: [250, 0], Kneel: [0, 80], Wave: [250, 80] } as const;
type Name = keyof typeof NODES;

/** Frames are given as shares of their sequence. An exit is one of them, or 'any'. The blend is in ms. */
type Route = readonly [from: Name, to: Name, exits: readonly number[] | 'any', entry: number, blend: number, Movement?];

/** Rising from the knee, the figure comes up over its front foot. */
const ONTO_FRONT_FOOT: Movement = { forward: 470, left: 0, turn: 0 };

const ROUTES: readonly Route[] = [
  ['Idle', 'Walk', 'any', 0.925, 250],
  ['Idle', 'Run', 'any', 0.97, 350],
  ['Idle', 'Kneel', 'any', 0, 250],
  ['Walk', 'Idle', [0.225, 0.725], 0.52, 250],
  ['Walk', 'Run', [0.45], 0.51, 250],
  ['Walk', 'Run', [0.95], 0.01, 250],
  ['Walk', 'Kneel', [0.2, 0.7], 0, 250],
  ['Run', 'Walk', [0.18], 0.675, 250],
  ['Run', 'Walk', [0.68], 0.175, 250],
  ['Run', 'Idle', [0.4, 0.9], 0.5, 350],
  ['Run', 'Kneel', [0.4, 0.9], 0, 350],
  ['Kneel', 'Idle', [1], 0, 600, ONTO_FRONT_FOOT],
  ['Kneel', 'Walk', [1], 0.775, 600],
  ['Kneel', 'Run', [1], 0.75, 600],
];

function frameAt({ frameCount }: Sequence, share: number): number {
  return Math.min(Math.round(share * frameCount), frameCount - 1);
}

/** Idle, Walk, Run and Kneel, each with a way to every other, and a Wave for a second controller to play over them. */
export function classicProject(): Project {
  const samples = SAMPLES.filter(({ name }) => name in NODES).map(({ create }) => create());
  const unconnected = addSequences(EMPTY_PROJECT, samples);
  const named = Object.fromEntries(unconnected.sequences.map((sequence) => [sequence.name, sequence]));
  const connected = ROUTES.reduce(
    (project, [from, to, exits, entry, blend, movement = null]) =>
      addTransition(project, {
        from: named[from].id,
        to: named[to].id,
        exits: exits === 'any' ? range(named[from].frameCount) : exits.map((share) => frameAt(named[from], share)),
        entry: frameAt(named[to], entry),
        blend,
        movement,
      }),
    unconnected,
  );
  const positions = Object.fromEntries(Object.entries(NODES).map(([name, place]) => [named[name].id, place]));
  const wavingArm = subtree(named.Wave.rig, figureBone('rightUpperArm'));
  return setLayering(placeNodes(connected, positions), named.Wave.id, { priority: -1, parts: wavingArm });
}
