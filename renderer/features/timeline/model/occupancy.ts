import { memoize } from '@manikin/shared/base/memoize';
import type { FrameRuns, KeySelection } from '@manikin/shared/edit/keySelection';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { Track } from '@manikin/shared/model/sequence/track';

/** A bit a frame, so that a row of 200 fully keyed channels is summed up in some thousand operations. */
export type FrameBits = Int32Array;

/** The words that hold a chunk's frames, and the index of the first. Chunks outlive edits, and so do these. */
const chunkBits = memoize((frames: Int32Array): [first: number, words: FrameBits] => {
  const first = frames[0] >> 5;
  const words = new Int32Array(frames.length === 0 ? 0 : (frames[frames.length - 1] >> 5) - first + 1);
  for (const frame of frames) words[(frame >> 5) - first] |= 1 << frame;
  return [first, words];
});

const trackBits = memoize((track: Track): FrameBits => {
  const chunks = track.chunks.map(({ frames }) => chunkBits(frames));
  const [first, words] = chunks.at(-1) ?? [0, []];
  const bits = new Int32Array(first + words.length);
  for (const chunk of chunks) bits.set(chunk[1], chunk[0]);
  return bits;
});

const runBits = memoize((runs: FrameRuns): FrameBits => {
  const bits = new Int32Array(((runs.at(-1) ?? 0) >> 5) + 1);
  for (let at = 0; at < runs.length; at += 2) {
    for (let frame = Math.max(runs[at], 0); frame < runs[at + 1]; frame = (frame | 31) + 1) {
      const count = Math.min(runs[at + 1], (frame | 31) + 1) - frame;
      bits[frame >> 5] |= (-1 >>> (32 - count)) << frame;
    }
  }
  return bits;
});

export function hasBit(bits: FrameBits, frame: number): boolean {
  return frame >= 0 && frame >> 5 < bits.length && (bits[frame >> 5] & (1 << frame)) !== 0;
}

export interface Occupancy {
  /** Frames on which some of the channels have a key that is not selected. */
  readonly unselected: FrameBits;
  readonly selected: FrameBits;
}

export function occupancyOf(sequence: Sequence, channels: readonly number[], selection: KeySelection): Occupancy {
  const length = (sequence.frameCount >> 5) + 1;
  const [unselected, selected] = [new Int32Array(length), new Int32Array(length)];
  for (const channel of channels) {
    const keys = trackBits(sequence.tracks[channel]);
    const runs = selection.get(channel);
    const mask = runs && runBits(runs);
    for (let word = 0; word < keys.length; word++) {
      const chosen = mask && word < mask.length ? mask[word] : 0;
      selected[word] |= keys[word] & chosen;
      unselected[word] |= keys[word] & ~chosen;
    }
  }
  return { unselected, selected };
}

/** Calls back for each stretch of set bits within frames `first..last`. */
export function eachRun(
  bits: FrameBits,
  first: number,
  last: number,
  visit: (start: number, end: number) => void,
): void {
  let start = -1;
  for (let frame = first; frame <= last; frame++) {
    const isSet = hasBit(bits, frame);
    if (isSet && start < 0) start = frame;
    if (!isSet && start >= 0) {
      visit(start, frame - 1);
      start = -1;
    }
    if (bits[frame >> 5] === (isSet ? -1 : 0)) frame |= 31;
  }
  if (start >= 0) visit(start, last);
}

export function countSelectedKeys(sequence: Sequence, selection: KeySelection): number {
  let count = 0;
  for (const [channel, runs] of selection) {
    const [keys, mask] = [trackBits(sequence.tracks[channel]), runBits(runs)];
    for (let word = Math.min(keys.length, mask.length) - 1; word >= 0; word--) {
      let bits = keys[word] & mask[word];
      if (bits === -1) count += 32;
      else for (; bits !== 0; bits &= bits - 1) count++;
    }
  }
  return count;
}
