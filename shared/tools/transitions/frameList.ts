import { InputError } from '../../base/errors.ts';
import { range } from '../../base/math/scalar.ts';

/** Ascending frames as "0-3, 7". */
export function formatFrames(frames: readonly number[]): string {
  const runs: [first: number, last: number][] = [];
  for (const frame of frames) {
    const run = runs.at(-1);
    if (run?.[1] === frame - 1) run[1] = frame;
    else runs.push([frame, frame]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(', ');
}

/** Frames and ranges as people type them, or "all". The result ascends. */
export function parseFrames(text: string, frameCount: number): number[] {
  if (text.trim().toLowerCase() === 'all') return range(frameCount);
  const frames = new Set<number>();
  for (const part of text.replace(/\s*(?:-|–|\.\.)\s*/g, '-').match(/[^\s,;]+/g) ?? []) {
    if (!/^\d+(-\d+)?$/.test(part)) throw new InputError(`"${part}" is not a frame. Type "4", "0-3, 7" or "all".`);
    const [first, last = first] = part.split('-').map(Number);
    const highest = Math.max(first, last);
    if (highest >= frameCount) throw new InputError(`There is no frame ${highest}: the last is ${frameCount - 1}.`);
    // A range that ends before it starts runs across a loop's seam.
    for (const step of range(((last - first + frameCount) % frameCount) + 1)) frames.add((first + step) % frameCount);
  }
  return [...frames].sort((a, b) => a - b);
}
