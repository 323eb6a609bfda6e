import { addSequences } from '@manikin/shared/edit/project';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { addTransition } from '@manikin/shared/tools/transitions/edit';
import { fullyKeyed } from './keyedSequences.ts';

/** Idle (s1), Walk (s2) and Jump (s3, played once), 100 ms a frame. t1 leads from Idle to Walk, and t2 back. */
export function smallGraph(rig: Rig = FULL_RIG): Project {
  const unconnected = addSequences(EMPTY_PROJECT, [
    fullyKeyed(rig, { name: 'Idle', type: 'cycle', frameCount: 4, duration: 400 }),
    fullyKeyed(rig, { name: 'Walk', type: 'cycle', frameCount: 8, duration: 800, speed: 1000 }),
    fullyKeyed(rig, { name: 'Jump', type: 'once', frameCount: 5, duration: 400 }),
  ]);
  return [
    { from: 's1', to: 's2', exits: [1, 3], entry: 5, blend: 200, movement: null },
    { from: 's2', to: 's1', exits: [6], entry: 0, blend: 100, movement: { forward: 80, left: -20, turn: 16384 } },
  ].reduce(addTransition, unconnected);
}
