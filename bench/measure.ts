/** A bound that a figure should meet. */
export type Target = { readonly atLeast: number } | { readonly atMost: number };

/** The processor time of one call, in ms. Other programs disturb it less than they do the clock. */
export async function cpuTime(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The quickest time in ms of each job. Jobs take turns, so that a busy spell does not favour one. */
export async function bestTimes<Name extends string>(
  jobs: Readonly<Record<Name, () => unknown>>,
  rounds = 7,
): Promise<Record<Name, number>> {
  const best = {} as Record<Name, number>;
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(jobs) as Name[]) {
      const start = performance.now();
      await jobs[name]();
      best[name] = Math.min(best[name] ?? Infinity, performance.now() - start);
    }
  }
  return best;
}

/** `fraction` is 0.95 for the 95th percentile. */
export function percentile(samples: readonly number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.max(Math.ceil(fraction * samples.length) - 1, 0)];
}

/** What is still held after collecting garbage, typed arrays included, in MB. */
export function heldMegabytes(): number {
  if (!globalThis.gc) throw new Error('Run this through "npm run bench", which exposes the garbage collector.');
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** Prints a figure. One that misses its target makes the run fail. */
export function report(label: string, value: number, unit: string, target?: Target): void {
  const figure = value.toLocaleString('en-US', {
    maximumSignificantDigits: Math.abs(value) < 1000 ? 3 : undefined,
    maximumFractionDigits: 0,
  });
  let verdict = '';
  if (target) {
    const met = 'atLeast' in target ? value >= target.atLeast : value <= target.atMost;
    const bound = 'atLeast' in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
    verdict = `${met ? 'met' : 'MISSED'} (${bound})`;
    if (!met) process.exitCode = 1;
  }
  console.log(`  ${label.padEnd(60)} ${figure.padStart(9)} ${unit.padEnd(8)} ${verdict}`.trimEnd());
}
