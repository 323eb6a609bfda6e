import type { Rig } from '@manikin/shared/model/rig/rig';
import { type Remote, wrap } from 'comlink';
import { counted } from './pendingWork.ts';
import { keepErrorClasses } from './workerErrors.ts';

/** Calls to what a worker exposes. */
export type Work<Api, Result> = (remote: Remote<Api>) => Promise<Result>;

keepErrorClasses();

/** A worker that fails to load never answers, so its failure has to end the wait. */
function answerOf<Result>(worker: Worker, work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  const waiting = new AbortController();
  const stopped = new Promise<never>((_, reject) => {
    const fail = (): void => reject(new Error('The work stopped unexpectedly. Nothing was changed.'));
    worker.addEventListener('error', fail, { signal: waiting.signal });
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: waiting.signal });
  });
  return counted('workerCalls', Promise.race([work, stopped])).finally(() => waiting.abort());
}

/** Uses up a worker on one piece of work. Aborting stops it at once, and rejects. */
export function inOwnWorker<Api, Result>(
  worker: Worker,
  work: Work<Api, Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return answerOf(worker, work(wrap<Api>(worker)), signal).finally(() => worker.terminate());
}

/** For short, frequent work: one worker, started at first use and again after a failure. */
export function keptWorker<Api>(start: () => Worker): <Result>(work: Work<Api, Result>) => Promise<Result> {
  let kept: { worker: Worker; remote: Remote<Api> } | undefined;
  return (work) => {
    if (!kept) {
      const worker = start();
      worker.addEventListener('error', () => {
        worker.terminate();
        kept = undefined;
      });
      kept = { worker, remote: wrap<Api>(worker) };
    }
    return answerOf(kept.worker, work(kept.remote));
  };
}

/** For work that needs no meshes or textures, which would be copied on every call. */
export function withoutModel(rig: Rig): Rig {
  return rig.look.kind === 'model' ? { ...rig, look: { kind: 'bones' } } : rig;
}
