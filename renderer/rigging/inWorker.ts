import { InputError } from '@manikin/shared/errors';
import { type Remote, wrap } from 'comlink';
import type { Jobs } from './rigging.worker.ts';

/** A long take needs seconds, during which the editor goes on drawing. A job that is aborted never settles. */
export async function inWorker<Result>(
  job: (jobs: Remote<Jobs>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const worker = new Worker(new URL('./rigging.worker.ts', import.meta.url), { type: 'module' });
  signal?.addEventListener('abort', () => worker.terminate());
  try {
    return await job(wrap<Jobs>(worker));
  } finally {
    worker.terminate();
  }
}

/** An error comes back from the worker with its name, but not its class. */
export function rethrow(error: Error): never {
  throw error.name === 'InputError' ? new InputError(error.message) : error;
}
