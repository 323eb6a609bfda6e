import { clamp, wrap } from '@manikin/shared/base/math/scalar';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime, intervalCount, timeToFrame } from '@manikin/shared/model/sequence/time';
import { createStore } from 'zustand';
import { fleetingStore, onEditorChange, rememberedStore, useEditor } from './createStore.ts';
import { activeSequence } from './selection.ts';
import { onTick } from './ticker.ts';

/** Whole frames, both included. */
export interface PlayRange {
  readonly start: number;
  readonly end: number;
}

interface PlaybackState {
  readonly playing: boolean;
  /** The whole frame where the playhead last stood still. Playing leaves it alone, so React need not render. */
  readonly parkedFrame: number;
  /** 1 is the sequence's own pace. */
  readonly rate: number;
  readonly range: PlayRange | null;
}

export const usePlayback = fleetingStore<PlaybackState>({ playing: false, parkedFrame: 0, rate: 1, range: null });
export const useLooping = rememberedStore('looping', { looping: true });

/**
 * Changes on every frame of playback, so subscribe from outside React. `frame` is in 0..K and need not be whole; `laps`
 * counts the times that a loop has wrapped since the last seek.
 */
export const playhead = createStore(() => ({ frame: 0, laps: 0 }));

let stopClock: (() => void) | null = null;

function onSequence(sequence: Sequence | undefined, frame: number): number {
  if (!sequence) return 0;
  return loops(sequence) ? wrap(frame, sequence.frameCount) : clamp(frame, 0, sequence.frameCount - 1);
}

/** The whole frame nearest the playhead: where posing sets its key. */
export function currentFrame(): number {
  return onSequence(activeSequence(), Math.round(playhead.getState().frame));
}

export function parkedFrame(): number {
  return usePlayback.getState().parkedFrame;
}

export function useParkedFrame(): number {
  return useEditor(parkedFrame);
}

/** The playhead in ms, within 0..duration. */
export function playheadTime(): number {
  const sequence = activeSequence();
  return sequence ? frameToTime(sequence, playhead.getState().frame) : 0;
}

/** Moves the playhead to a frame, which need not be whole. Playback goes on from there. */
export function seek(frame: number): void {
  playhead.setState({ frame: onSequence(activeSequence(), frame), laps: 0 });
  if (parkedFrame() !== currentFrame()) usePlayback.setState({ parkedFrame: currentFrame() });
}

/** The play range, or else all of the sequence. */
export function playRange(sequence: Sequence): PlayRange {
  return usePlayback.getState().range ?? { start: 0, end: sequence.frameCount - 1 };
}

/** The stretch that plays, in ms. A loop's last frame brings the interval after it along. */
function playedTimes(sequence: Sequence): [start: number, end: number] {
  const { start, end } = playRange(sequence);
  return [
    frameToTime(sequence, start),
    frameToTime(sequence, end >= sequence.frameCount - 1 ? intervalCount(sequence) : end),
  ];
}

function advance(elapsedMs: number): void {
  const sequence = activeSequence();
  if (!sequence) {
    pause();
    return;
  }
  const [start, end] = playedTimes(sequence);
  const time = Math.max(playheadTime(), start) + elapsedMs * usePlayback.getState().rate;
  const { laps } = playhead.getState();
  if (time < end) {
    playhead.setState({ frame: timeToFrame(sequence, time) });
  } else if (useLooping.getState().looping && end > start) {
    const wholeLoop = loops(sequence) && end - start === sequence.duration;
    const frame = timeToFrame(sequence, start + wrap(time - start, end - start));
    playhead.setState({ frame, laps: wholeLoop ? laps + Math.floor(time / end) : 0 });
  } else {
    playhead.setState({ frame: timeToFrame(sequence, end) });
    pause();
  }
}

export function play(): void {
  const sequence = activeSequence();
  if (!sequence || stopClock) return;
  const [start, end] = playedTimes(sequence);
  if (playheadTime() >= end) seek(timeToFrame(sequence, start));
  stopClock = onTick(advance);
  usePlayback.setState({ playing: true });
}

/** Stops on the nearest whole frame. */
export function pause(): void {
  if (!stopClock) return;
  stopClock();
  stopClock = null;
  seek(currentFrame());
  usePlayback.setState({ playing: false });
}

/** Holds playback for the length of a drag. Call the result to let it go on. */
export function holdPlayback(): () => void {
  const wasPlaying = usePlayback.getState().playing;
  pause();
  seek(currentFrame());
  return () => {
    if (wasPlaying) play();
  };
}

let followed: Pick<Sequence, 'id' | 'frameCount'> | undefined;

// The playhead and the range never lie outside the active sequence.
onEditorChange(() => {
  const sequence = activeSequence();
  if (sequence?.id === followed?.id && sequence?.frameCount === followed?.frameCount) return;
  const isSame = sequence?.id === followed?.id;
  followed = sequence;
  const last = (sequence?.frameCount ?? 1) - 1;
  const { range } = usePlayback.getState();
  if (range && (!isSame || range.end > last)) usePlayback.setState({ range: null });
  seek(isSame ? Math.min(playhead.getState().frame, last) : 0);
});
