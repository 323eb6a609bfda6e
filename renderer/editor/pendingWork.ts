/** How many commands, and how many calls to workers, have yet to end. The end-to-end tests wait on these. */
export const pendingWork = { commands: 0, workerCalls: 0 };

export function counted<Result>(kind: keyof typeof pendingWork, work: Promise<Result>): Promise<Result> {
  pendingWork[kind]++;
  return work.finally(() => pendingWork[kind]--);
}
