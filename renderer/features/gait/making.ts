import { memoize } from '@manikin/shared/base/memoize';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import type { Project } from '@manikin/shared/model/project/project';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { GaitSettings } from '@manikin/shared/model/sequence/gait';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { gaitOptionsOf } from '@manikin/shared/tools/gait/inProject';
import { proxy } from 'comlink';
import { inOwnWorker, keptWorker, withoutModel } from '../../editor/worker.ts';
import type { GaitOrder, Gaits } from './gait.worker.ts';

export interface GaitRequest {
  readonly rig: Rig;
  readonly settings: GaitSettings;
  readonly clips: readonly string[];
}

const startWorker = (): Worker => new Worker(new URL('./gait.worker.ts', import.meta.url), { type: 'module' });
const inKeptWorker = keptWorker<Gaits>(startWorker);

let rigsSeen = 0;
const keyOf = memoize((_: Rig) => ++rigsSeen);

function orderOf(project: Project, { rig, settings, clips }: GaitRequest): GaitOrder {
  const options = gaitOptionsOf(project, rig, settings, skinOf(rig));
  return { rigKey: keyOf(rig), rig: withoutModel(rig), settings, options, clips };
}

/** Playback goes on meanwhile. */
export async function makeInBackground(project: Project, request: GaitRequest): Promise<Sequence[]> {
  const order = orderOf(project, request);
  return (await inKeptWorker((gaits) => gaits.make(order))).map((clip) => ({ ...clip, rig: request.rig }));
}

/** For a whole set. It can be cancelled. */
export async function makeWithProgress(
  project: Project,
  request: GaitRequest,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Sequence[]> {
  const order = orderOf(project, request);
  const clips = await inOwnWorker<Gaits, Sequence[]>(
    startWorker(),
    (gaits) => gaits.make(order, proxy(onProgress)),
    signal,
  );
  return clips.map((clip) => ({ ...clip, rig: request.rig }));
}
