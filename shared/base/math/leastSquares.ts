/** A quantity that depends on a few of the unknowns: its value, and its slope along each of those. */
export interface Linearised {
  readonly value: number;
  readonly unknowns: readonly number[];
  readonly slopes: readonly number[];
}

const MAX_STEPS = 24;
const MAX_HALVINGS = 5;
/** The share of the sum by which a step must lower it for another to be worth taking. */
const MIN_GAIN = 0.01;
/** Added to the diagonal, so that an unknown that nothing depends on stays as it is. */
const DAMPING = 1e-6;

/** `offset` plus each part times its factor. */
export function combined(parts: readonly Linearised[], factors: readonly number[], offset: number): Linearised {
  const [unknowns, slopes]: number[][] = [[], []];
  let value = offset;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    value += factors[index] * part.value;
    for (let at = 0; at < part.unknowns.length; at++) {
      unknowns.push(part.unknowns[at]);
      slopes.push(factors[index] * part.slopes[at]);
    }
  }
  return { value, unknowns, slopes };
}

/** Solves the normal equations by Cholesky's method. Each row is kept only from its first entry that is not 0. */
function newtonStep(misses: readonly Linearised[], count: number): Float64Array {
  const first = Int32Array.from({ length: count }, (_, row) => row);
  for (const { unknowns } of misses) {
    const lowest = Math.min(...unknowns);
    for (const row of unknowns) first[row] = Math.min(first[row], lowest);
  }
  // Entry (row, column) is at `start[row] + column`.
  let size = 0;
  const start = first.map((column, row) => {
    size += row - column + 1;
    return size - row - 1;
  });
  const [lower, step] = [new Float64Array(size), new Float64Array(count)];
  for (const { value, unknowns, slopes } of misses) {
    for (let a = 0; a < unknowns.length; a++) {
      const row = unknowns[a];
      step[row] -= slopes[a] * value;
      for (let b = 0; b < unknowns.length; b++) {
        if (unknowns[b] <= row) lower[start[row] + unknowns[b]] += slopes[a] * slopes[b];
      }
    }
  }
  for (let row = 0; row < count; row++) {
    const own = start[row];
    for (let column = first[row]; column <= row; column++) {
      const other = start[column];
      let sum = lower[own + column];
      for (let at = Math.max(first[row], first[column]); at < column; at++) sum -= lower[own + at] * lower[other + at];
      lower[own + column] = column < row ? sum / lower[other + column] : Math.sqrt(Math.max(sum, 0) + DAMPING);
    }
    for (let at = first[row]; at < row; at++) step[row] -= lower[own + at] * step[at];
    step[row] /= lower[own + row];
  }
  for (let row = count - 1; row >= 0; row--) {
    step[row] /= lower[start[row] + row];
    for (let at = first[row]; at < row; at++) step[at] -= lower[start[row] + at] * step[row];
  }
  return step;
}

/**
 * The unknowns, near `guess`, for which the sum of the squared misses is least. It is Gauss and Newton's method, and
 * quick where each miss depends on unknowns that are close together in the list.
 */
export function leastSquares(
  guess: Float64Array,
  missesAt: (unknowns: Float64Array) => readonly Linearised[],
): Float64Array {
  const trial = (unknowns: Float64Array): { unknowns: Float64Array; misses: readonly Linearised[]; sum: number } => {
    const misses = missesAt(unknowns);
    return { unknowns, misses, sum: misses.reduce((sum, { value }) => sum + value * value, 0) };
  };
  let best = trial(guess);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const before = best;
    const step = newtonStep(before.misses, guess.length);
    let halvings = 0;
    for (; halvings <= MAX_HALVINGS && best === before; halvings++) {
      const next = trial(before.unknowns.map((value, at) => value + step[at] / 2 ** halvings));
      if (next.sum < before.sum) best = next;
    }
    // A step that had to be cut short says little about what is left to gain.
    if (best === before || (halvings === 1 && best.sum > (1 - MIN_GAIN) * before.sum)) break;
  }
  return best.unknowns;
}
