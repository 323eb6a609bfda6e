import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime, timeToFrame } from '@manikin/shared/model/sequence/time';

/** Where a frame of one version of a sequence is in the next. Neither need be whole. */
export type FrameMap = (frame: number) => number;

/** False also where unevenly spaced frames have been resampled to as many even ones. */
export function hasSameFrames(before: Sequence, after: Sequence): boolean {
  const isEvenedOut = !before.frameDurations !== !after.frameDurations && before.tracks !== after.tracks;
  return before.frameCount === after.frameCount && before.type === after.type && !isEvenedOut;
}

/** Other frames over the same duration are a resampling, so a frame keeps its time. Otherwise it keeps its number. */
export function likelyFrameMap(before: Sequence, after: Sequence): FrameMap {
  const isResampled = before.duration === after.duration && before.type === after.type;
  return isResampled ? (frame) => timeToFrame(after, frameToTime(before, frame)) : (frame) => frame;
}

/**
 * Takes something that sits on frames, such as the playhead, through a sequence's edits. It remembers the value on each
 * version, so that Undo and Cancel bring it back exactly unless the user has moved it since.
 */
export class Carried<Value> {
  private onVersion = new WeakMap<Sequence, { readonly value: Value }>();
  private given: { readonly value: Value } | undefined;

  /** `value` is the one on `before`. `origin` is the version that the edit started from: a draft's is not `before`. */
  carry(
    value: Value,
    [before, origin, after]: readonly [before: Sequence, origin: Sequence, after: Sequence],
    move: (value: Value, from: Sequence) => Value,
  ): Value {
    if (this.given?.value !== value) this.onVersion = new WeakMap();
    this.onVersion.set(before, { value });
    const onOrigin = this.onVersion.get(origin);
    this.given = this.onVersion.get(after) ?? { value: onOrigin ? move(onOrigin.value, origin) : move(value, before) };
    return this.given.value;
  }
}
