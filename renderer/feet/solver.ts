import { InputError } from '@manikin/shared/errors';
import type { GaitSettings } from '@manikin/shared/gait/settings';
import type { Rig } from '@manikin/shared/rig/rig';
import type { Sequence } from '@manikin/shared/sequence/sequence';
import { columnsOf, trackFromColumns } from '@manikin/shared/sequence/track';
import { type Remote, wrap } from 'comlink';
import type { Solver } from './solver.worker.ts';

// Inverse kinematics over a whole sequence runs in a worker, so that playback goes on meanwhile.

let remote: Remote<Solver> | undefined;

async function solve<Result>(job: (solver: Remote<Solver>) => Promise<Result>): Promise<Result> {
  remote ??= wrap<Solver>(new Worker(new URL('./solver.worker.ts', import.meta.url), { type: 'module' }));
  try {
    return await job(remote);
  } catch (error) {
    // An error keeps its name on the way from a worker, but not its class.
    throw error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;
  }
}

function withoutModel(rig: Rig): Rig {
  return { ...rig, look: { kind: 'bones' } };
}

export async function solveGait(rig: Rig, settings: GaitSettings): Promise<Sequence> {
  return { ...(await solve((solver) => solver.newGait(withoutModel(rig), settings))), rig };
}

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
