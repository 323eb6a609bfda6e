import { InputError, messageOf } from '@manikin/shared/base/errors';
import { useEffect, useState } from 'react';

/** Long work. It rejects once its signal is aborted. */
export type Job<Result> = (signal: AbortSignal, onProgress: (fraction: number) => void) => Promise<Result>;

export type JobState<Result> =
  | { readonly status: 'running'; readonly fraction: number }
  | { readonly status: 'done'; readonly result: Result }
  | { readonly status: 'failed'; readonly message: string };

/** In ms. Dragging a number starts one job, not one for each value passed. */
const SETTLE = 120;

/** Runs a memoised job, and cancels it when another takes its place or the component goes. */
export function useJob<Result>(job: Job<Result>): JobState<Result> {
  const [latest, setLatest] = useState<{ job: Job<Result>; state: JobState<Result> } | null>(null);
  useEffect(() => {
    const controller = new AbortController();
    let isOver = false;
    const show = (state: JobState<Result>): void => {
      // Progress travels apart from the result, and can arrive after it.
      if (isOver || controller.signal.aborted) return;
      isOver = state.status !== 'running';
      setLatest({ job, state });
    };
    const timer = setTimeout(async () => {
      try {
        show({
          status: 'done',
          result: await job(controller.signal, (fraction) => show({ status: 'running', fraction })),
        });
      } catch (error) {
        show({ status: 'failed', message: messageOf(error) });
        if (!controller.signal.aborted && !(error instanceof InputError)) reportError(error);
      }
    }, SETTLE);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [job]);
  return latest?.job === job ? latest.state : { status: 'running', fraction: 0 };
}
