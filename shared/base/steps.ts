/** Long work that can be paused between short steps. Each step yields the fraction done, 0 to 1. */
export type Steps<Result> = Generator<number, Result, void>;

/** Runs all the steps at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
