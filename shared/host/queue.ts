export type Queue = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs work one piece at a time, in the order given. A failure does not stop what follows. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(() => work());
    last = result.catch(() => {});
    return result;
  };
}
