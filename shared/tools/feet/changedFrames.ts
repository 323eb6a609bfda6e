import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { type KeyColumns, keyAfter, keyAtOrBefore, type Track } from '../../model/sequence/track.ts';
import { runsOf, type Span } from './runs.ts';

/** The frames of the keys in `chunk` that `other` lacks, or holds otherwise. */
function differingKeys(chunk: KeyColumns | undefined, other: KeyColumns | undefined): number[] {
  if (!chunk || chunk === other) return [];
  if (!other || chunk.handles !== other.handles) return [...chunk.frames];
  const frames: number[] = [];
  for (let index = 0, at = 0; index < chunk.frames.length; index++) {
    while (other.frames[at] < chunk.frames[index]) at++;
    const same =
      other.frames[at] === chunk.frames[index] &&
      other.values[at] === chunk.values[index] &&
      other.curves[at] === chunk.curves[index];
    if (!same) frames.push(chunk.frames[index]);
  }
  return frames;
}

/** A smooth key's slope depends on its neighbours, so a key shapes the curve as far as two keys to either side. */
function influence(track: Track, frame: number): Span {
  const earlier = (from: number): number => (from > 0 ? keyAtOrBefore(track, from - 1)?.frame : undefined) ?? -Infinity;
  const later = (from: number): number => keyAfter(track, from)?.frame ?? Infinity;
  return [earlier(earlier(frame)), later(later(frame))];
}

/** Ascending spans outside which the given channels are the same in two versions of a sequence with the same frames. */
export function changedFrames(before: Sequence, after: Sequence, channels: readonly number[]): Span[] {
  const end = intervalCount(after);
  const changed = new Uint8Array(end + 1);
  for (const channel of channels) {
    const [old, track] = [before.tracks[channel], after.tracks[channel]];
    if (old === track) continue;
    for (let at = 0; at < Math.max(old.chunks.length, track.chunks.length); at++) {
      const [a, b] = [old.chunks[at], track.chunks[at]];
      for (const frame of [...differingKeys(a, b), ...differingKeys(b, a)]) {
        const [first, last] = influence(track, frame);
        changed.fill(1, Math.max(first, 0), Math.min(last, end) + 1);
        if (!loops(after)) continue;
        if (first < 0) changed.fill(1, Math.max(influence(track, end)[0], 0));
        if (last > end) changed.fill(1, 0, Math.min(influence(track, -1)[1], end) + 1);
      }
    }
  }
  return runsOf(end + 1, (frame) => changed[frame] === 1);
}
