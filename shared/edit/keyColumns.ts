import { lastAtMost } from '../base/math/scalar.ts';
import { allocateColumns, copyKeys, type KeyColumns } from '../model/sequence/track.ts';
import type { FrameRuns } from './keySelection.ts';

/** Keys `start..end` of some columns. */
type Slice = readonly [source: KeyColumns, start: number, end: number];

function join(slices: readonly Slice[]): KeyColumns {
  const columns = allocateColumns(
    slices.reduce((count, [, start, end]) => count + end - start, 0),
    slices.some(([source]) => source.handles !== null),
  );
  let at = 0;
  for (const [source, start, end] of slices) {
    copyKeys(source, start, end, columns, at);
    at += end - start;
  }
  return columns;
}

function firstFrom(keys: KeyColumns, frame: number): number {
  return lastAtMost(keys.frames, frame - 1) + 1;
}

/** Fresh columns of the keys inside the runs, and of those outside. */
export function partitionKeys(keys: KeyColumns, runs: FrameRuns): [inside: KeyColumns, outside: KeyColumns] {
  const bounds = [0, ...runs.map((frame) => firstFrom(keys, frame)), keys.frames.length];
  const slices = bounds.slice(1).map((end, index): Slice => [keys, bounds[index], end]);
  return [join(slices.filter((_, index) => index % 2 === 1)), join(slices.filter((_, index) => index % 2 === 0))];
}

/** The keys of both. Where both have one on a frame, that of `top` stays. */
export function overlayKeys(base: KeyColumns, top: KeyColumns): KeyColumns {
  const slices: Slice[] = [];
  let [baseAt, topAt, topStart] = [0, 0, 0];
  for (; topAt < top.frames.length; topAt++) {
    const start = baseAt;
    while (baseAt < base.frames.length && base.frames[baseAt] < top.frames[topAt]) baseAt++;
    if (baseAt > start) {
      slices.push([top, topStart, topAt], [base, start, baseAt]);
      topStart = topAt;
    }
    if (baseAt < base.frames.length && base.frames[baseAt] === top.frames[topAt]) baseAt++;
  }
  return join([...slices, [top, topStart, topAt], [base, baseAt, base.frames.length]]);
}

/** Moves keys by whole frames. With a `period`, they wrap into 0..period − 1, and must span less than it. */
export function shiftKeys(keys: KeyColumns, frames: number, period = 0): KeyColumns {
  const count = keys.frames.length;
  const shift = period && count ? frames - Math.floor((keys.frames[0] + frames) / period) * period : frames;
  const seam = period ? firstFrom(keys, period - shift) : count;
  const shifted = join([
    [keys, seam, count],
    [keys, 0, seam],
  ]);
  for (let index = 0; index < count; index++) shifted.frames[index] += index < count - seam ? shift - period : shift;
  return shifted;
}
