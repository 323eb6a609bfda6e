import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { columnsOf, trackFromColumns } from '@manikin/shared/model/sequence/track';
import { keptWorker, withoutModel } from '../../editor/worker.ts';
import type { Solver } from './solver.worker.ts';

// Inverse kinematics over a whole sequence runs in a worker, so that playback goes on meanwhile.

const solve = keptWorker<Solver>(() => new Worker(new URL('./solver.worker.ts', import.meta.url), { type: 'module' }));

/** As `lockFeet`. Keys that it left alone are shared with `sequence`, as after any edit. */
export async function solveLock(sequence: Sequence): Promise<Sequence> {
  const { rig, tracks } = sequence;
  const locked = await solve((solver) => solver.lockFeet({ ...sequence, rig: withoutModel(rig) }));
  if (!locked) return sequence;
  return {
    ...locked,
    rig,
    tracks: locked.tracks.map((track, channel) => trackFromColumns(columnsOf(track), tracks[channel])),
  };
}
