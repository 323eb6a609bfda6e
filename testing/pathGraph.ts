import { TURN } from '@manikin/shared/base/math/scalar';
import { addSequences } from '@manikin/shared/edit/project';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Curve } from '@manikin/shared/model/sequence/track';
import { trackFromKeys } from '@manikin/shared/model/sequence/trackEdits';
import { addTransition } from '@manikin/shared/tools/transitions/edit';
import { fullyKeyed } from './keyedSequences.ts';

/** Keys a path with smooth curves. For each frame: X and Z in mm, and the heading in degrees. */
export function withPathKeys(sequence: Sequence, keys: Record<number, readonly number[]>): Sequence {
  const tracks = [10, 10, TURN / 360].map((counts, part) =>
    trackFromKeys(
      Object.entries(keys).map(([frame, values]) => ({
        frame: Number(frame),
        value: Math.round(values[part] * counts),
        curve: Curve.smooth,
      })),
    ),
  );
  return { ...sequence, tracks: sequence.tracks.toSpliced(sequence.rig.channels.length, 3, ...tracks) };
}

/**
 * Strafe (s1), a loop that goes sideways; Circle (s2), one that turns and weaves; and Lunge (s3), which is keyed to step
 * aside and turn 90° once, from off the origin. Each leads to the next, and the last to the first.
 */
export function pathGraph(rig: Rig = FULL_RIG): Project {
  const circle = fullyKeyed(rig, { name: 'Circle', frameCount: 8, duration: 800, speed: 1200, turnRate: -TURN / 8 });
  const lunge = fullyKeyed(rig, { name: 'Lunge', type: 'once', frameCount: 7, duration: 600 });
  const unconnected = addSequences(EMPTY_PROJECT, [
    fullyKeyed(rig, { name: 'Strafe', frameCount: 6, duration: 600, sideways: 900 }),
    withPathKeys(circle, { 1: [40, 0, 5], 5: [-40, 60, -5] }),
    withPathKeys(lunge, { 0: [100, 200, 10], 2: [500, 250, 30], 6: [700, 900, 100] }),
  ]);
  return [
    { from: 's1', to: 's2', exits: [2], entry: 5, blend: 300, movement: null },
    { from: 's2', to: 's3', exits: [6], entry: 0, blend: 100, movement: { forward: 80, left: -20, turn: 2000 } },
    { from: 's3', to: 's1', exits: [6], entry: 3, blend: 200, movement: null },
  ].reduce(addTransition, unconnected);
}
