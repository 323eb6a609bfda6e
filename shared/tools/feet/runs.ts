/** From one frame or sample to another, inclusive. */
export type Span = readonly [first: number, last: number];

/** The unbroken runs of the numbers below `count` that pass a test. In a ring, one may run on past `count`. */
export function runsOf(count: number, passes: (index: number) => boolean, isRing = false): Span[] {
  const runs: [number, number][] = [];
  for (let index = 0; index < count; index++) {
    if (!passes(index)) continue;
    const open = runs.at(-1);
    if (open?.[1] === index - 1) open[1] = index;
    else runs.push([index, index]);
  }
  if (!isRing || runs.length < 2 || runs[0][0] > 0 || runs[runs.length - 1][1] < count - 1) return runs;
  runs[runs.length - 1][1] += runs[0][1] + 1;
  return runs.slice(1);
}
