import type { DriverGraph } from '../../runtime/controller/graph.ts';

/** In m/s: those of the two slowest clips that go straight ahead, or a person's where there are none. */
export function steeringSpeeds({ spaces = [] }: DriverGraph): { walk: number; run: number } {
  const ahead = (spaces.find(({ velocity }) => velocity)?.clips ?? []).filter(
    ({ at: [forward, left = 0] }) => forward > 10 * Math.abs(left),
  );
  const [walk = 1.3, run = walk] = ahead.map(({ at }) => at[0]).sort((a, b) => a - b);
  return { walk, run };
}
