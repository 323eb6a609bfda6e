import { messageOf } from '@manikin/shared/base/errors';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { Adjustments } from '@manikin/shared/tools/retarget/adjustments';
import type { Remote } from 'comlink';
import { useCallback, useEffect, useState } from 'react';
import { type Job, type JobState, useJob } from '../../editor/jobs/useJob.ts';
import { inOwnWorker, keptWorker, withoutModel } from '../../editor/worker.ts';
import type { Jobs, Retargeted } from './retarget.worker.ts';

/** Compared by identity, so keep it in state. */
export interface Request {
  readonly rig: Rig;
  readonly adjustments: Adjustments;
}

/** The answer to a request, which may be an earlier one than the latest. */
export interface Answer {
  readonly request: Request;
  readonly result?: Retargeted;
  readonly refusal?: string;
}

const startWorker = (): Worker => new Worker(new URL('./retarget.worker.ts', import.meta.url), { type: 'module' });
const inKeptWorker = keptWorker<Jobs>(startWorker);

async function retargetIn(jobs: Remote<Jobs>, source: Sequence, { rig, adjustments }: Request): Promise<Retargeted> {
  const light = (each: Rig): Rig => (each.look.kind === 'model' ? withoutModel(each) : each);
  const { original: _, ...keys } = source;
  const { sequence, errors } = await jobs.retarget({ ...keys, rig: light(source.rig) }, light(rig), adjustments);
  return { sequence: { ...sequence, rig }, errors };
}

/** The sequence on show. It follows a slider as fast as the worker can, and skips the values passed meanwhile. */
export function useRetargeted(source: Sequence, request: Request): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  const [asked, setAsked] = useState(request);
  if (answer?.request === asked && asked !== request) setAsked(request);
  useEffect(() => {
    inKeptWorker((jobs) => retargetIn(jobs, source, asked)).then(
      (result) => setAnswer({ request: asked, result }),
      (error) => setAnswer({ request: asked, refusal: messageOf(error) }),
    );
  }, [source, asked]);
  return answer;
}

/** The other sequences, which can take long. They start once the request has settled. */
export function useAllRetargeted(sources: readonly Sequence[], request: Request): JobState<Retargeted[]> {
  const job: Job<Retargeted[]> = useCallback(
    async (signal, onProgress) => {
      const results: Retargeted[] = [];
      const each = async (jobs: Remote<Jobs>): Promise<void> => {
        for (const source of sources) {
          results.push(await retargetIn(jobs, source, request));
          onProgress(results.length / sources.length);
        }
      };
      if (sources.length > 0) await inOwnWorker(startWorker(), each, signal);
      return results;
    },
    [sources, request],
  );
  return useJob(job);
}
