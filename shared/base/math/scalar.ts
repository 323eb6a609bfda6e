/** Angle counts in a whole turn. */
export const TURN = 65536;
export const RADIANS_PER_COUNT = (2 * Math.PI) / TURN;
export const COUNTS_PER_DEGREE = TURN / 360;

/** Halves go away from zero, so that negating and rounding commute. Never gives negative zero. */
export function roundHalfAway(value: number): number {
  return value < 0 ? 0 - Math.round(-value) : Math.round(value) + 0;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The remainder in 0..period, for either sign of value. */
export function wrap(value: number, period: number): number {
  const remainder = value % period;
  return remainder < 0 ? (remainder + period) % period : remainder + 0;
}

export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

/** 0, 1, … count − 1. */
export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** The index of the last entry that is at most `value` in an ascending list, or −1. */
export function lastAtMost(ascending: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Eases from 0 to 1 as `fraction` does, and holds beyond. */
export function smoothStep(fraction: number): number {
  const within = clamp(fraction, 0, 1);
  return within * within * (3 - 2 * within);
}

/** The same angle, give or take whole turns, that is closest to `near`. */
export function nearestTurn(radians: number, near: number): number {
  return radians + 2 * Math.PI * Math.round((near - radians) / (2 * Math.PI));
}

export function isIndex(value: number, count: number): boolean {
  return Number.isInteger(value) && value >= 0 && value < count;
}

/** To so many decimals, so that it prints with no trailing zeros. Never gives negative zero. */
export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals)) + 0;
}

/** At most `most` of the whole numbers 0..`last`, evenly spread. */
export function spreadFrames(last: number, most: number): number[] {
  const count = Math.min(last + 1, most);
  return Array.from({ length: count }, (_, index) => Math.round((index * last) / (count - 1 || 1)));
}

/** Of an even count, the lower of the middle two. */
export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];
}
