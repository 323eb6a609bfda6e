import { lastAtMost } from '../base/math/scalar.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { keyAfter, keyAtOrBefore } from '../model/sequence/track.ts';

/** Whole frames as ascending bounds: each run's first frame, then the frame after its last. */
export type FrameRuns = readonly number[];

/**
 * By channel, the frames whose keys are selected. A selected frame need not have a key, so selecting a box costs the
 * same however many keys are in it, and no edit can make a selection invalid.
 */
export type KeySelection = ReadonlyMap<number, FrameRuns>;

export const NO_KEYS: KeySelection = new Map();

export function holdsFrame(runs: FrameRuns | undefined, frame: number): boolean {
  return runs !== undefined && lastAtMost(runs, frame) % 2 === 0;
}

export function runsOfFrames(ascending: ArrayLike<number>): FrameRuns {
  const runs: number[] = [];
  for (let index = 0; index < ascending.length; index++) {
    if (runs[runs.length - 1] === ascending[index]) runs[runs.length - 1]++;
    else runs.push(ascending[index], ascending[index] + 1);
  }
  return runs;
}

/** The keys of these channels from frame `first` to frame `last`, inclusive. */
export function selectKeys(channels: readonly number[], first: number, last: number = first): KeySelection {
  const runs = [first, last + 1];
  return new Map(first > last ? [] : channels.map((channel) => [channel, runs]));
}

export function selectAllKeys({ tracks, frameCount }: Sequence): KeySelection {
  return selectKeys([...tracks.keys()], 0, frameCount - 1);
}

function combine(a: KeySelection, b: KeySelection, keeps: (inA: boolean, inB: boolean) => boolean): KeySelection {
  const combined = new Map<number, FrameRuns>();
  for (const channel of new Set([...a.keys(), ...b.keys()])) {
    const [runsA = [], runsB = []] = [a.get(channel), b.get(channel)];
    const runs: number[] = [];
    for (const bound of [...runsA, ...runsB].sort((x, y) => x - y)) {
      const isOpen = runs.length % 2 === 1;
      if (keeps(holdsFrame(runsA, bound), holdsFrame(runsB, bound)) !== isOpen) runs.push(bound);
    }
    if (runs.length > 0) combined.set(channel, runs);
  }
  return combined;
}

export function addSelections(a: KeySelection, b: KeySelection): KeySelection {
  return combine(a, b, (inA, inB) => inA || inB);
}

export function subtractSelection(from: KeySelection, removed: KeySelection): KeySelection {
  return combine(from, removed, (inA, inB) => inA && !inB);
}

/** The frames of the first and last selected keys, or null if the selection holds no key. */
export function selectionExtent(sequence: Sequence, selection: KeySelection): [first: number, last: number] | null {
  let [first, last] = [Infinity, -Infinity];
  for (const [channel, runs] of selection) {
    const track = sequence.tracks[channel];
    for (let at = 0; track && at < runs.length; at += 2) {
      if (runs[at] >= first && runs[at + 1] <= last) continue;
      const earliest = keyAfter(track, runs[at] - 1);
      if (!earliest || earliest.frame >= runs[at + 1]) continue;
      first = Math.min(first, earliest.frame);
      last = Math.max(last, (keyAtOrBefore(track, runs[at + 1] - 1) ?? earliest).frame);
    }
  }
  return first <= last ? [first, last] : null;
}
