import { inOwnWorker, type Work } from '../../editor/worker.ts';
import type { Jobs } from './rigging.worker.ts';

/** A long take needs seconds, during which the editor goes on drawing. */
export function inWorker<Result>(work: Work<Jobs, Result>, signal?: AbortSignal): Promise<Result> {
  return inOwnWorker(new Worker(new URL('./rigging.worker.ts', import.meta.url), { type: 'module' }), work, signal);
}
