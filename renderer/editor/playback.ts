import { clamp, wrap } from '@manikin/shared/base/math/scalar';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime, intervalCount, timeToFrame } from '@manikin/shared/model/sequence/time';
import { createStore } from 'zustand';
import { fleetingStore, rememberedStore, useEditor } from './createStore.ts';
import type { PoseSource } from './poseSource.ts';
import { activeSequence } from './selection.ts';
import { onTick } from './ticker.ts';

// The transport: one clock, which plays whatever is on stage. That is the active sequence, or else a pose source.

/** Whole frames, both included. */
export interface PlayRange {
  readonly start: number;
  readonly end: number;
}

interface PlaybackState {
  /** What has the figure in place of the timeline. */
  readonly source: PoseSource | null;
  /** Whether the clock is running, for the source or else the timeline. */
  readonly playing: boolean;
  /** The whole frame where the playhead last stood still. Playing leaves it alone, so React need not render. */
  readonly parkedFrame: number;
  /** 1 is the sequence's own pace. */
  readonly pace: number;
  readonly range: PlayRange | null;
}

export const usePlayback = fleetingStore<PlaybackState>({
  source: null,
  playing: false,
  parkedFrame: 0,
  pace: 1,
  range: null,
});
export const useLooping = rememberedStore('looping', { looping: true });

/**
 * Changes on every frame of playback, so subscribe from outside React. `frame` is in 0..K and need not be whole; `laps`
 * counts the times that a loop has wrapped since the last seek.
 */
export const playhead = createStore(() => ({ frame: 0, laps: 0 }));

/** The playhead of a pose source with a `timing`. `along` is in 0..1, so that it holds when the duration changes. */
export const sourcePlayhead = createStore(() => ({ along: 0, laps: 0 }));

let stopClock: (() => void) | null = null;

/** Wraps a frame into a loop, or clamps it to a sequence that plays once. */
export function onSequence(sequence: Sequence | undefined, frame: number): number {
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

function advanceTimeline(elapsedMs: number): void {
  const sequence = activeSequence();
  if (!sequence) {
    pause();
    return;
  }
  const [start, end] = playedTimes(sequence);
  const time = Math.max(playheadTime(), start) + elapsedMs * usePlayback.getState().pace;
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

function advance(elapsedMs: number): void {
  const { source } = usePlayback.getState();
  if (!source) {
    advanceTimeline(elapsedMs);
  } else if (source.timing) {
    const { along, laps } = sourcePlayhead.getState();
    const next = along + elapsedMs / source.timing.duration;
    sourcePlayhead.setState({ along: next % 1, laps: source.timing.loops ? laps + Math.floor(next) : 0 });
  } else {
    source.advance?.(elapsedMs);
  }
}

function canPlay(source: PoseSource): boolean {
  return source.timing ? source.timing.duration > 0 : source.advance !== undefined;
}

/** Starts or stops the clock for whatever is on stage. The timeline stops on the nearest whole frame. */
export function setPlaying(wanted: boolean): void {
  const { source } = usePlayback.getState();
  const sequence = activeSequence();
  const playing = wanted && (source ? canPlay(source) : sequence !== undefined);
  if (playing === (stopClock !== null)) return;
  stopClock?.();
  stopClock = playing ? onTick(advance) : null;
  if (!source && !playing) seek(currentFrame());
  if (!source && playing && sequence) {
    const [start, end] = playedTimes(sequence);
    if (playheadTime() >= end) seek(timeToFrame(sequence, start));
  }
  usePlayback.setState({ playing });
}

/** Plays the timeline, taking the figure back from any pose source. */
export function play(): void {
  setPoseSource(null);
  setPlaying(true);
}

export function pause(): void {
  setPlaying(false);
}

/** A source that cannot play gives way to the timeline. */
export function togglePlaying(): void {
  const { source, playing } = usePlayback.getState();
  if (source && !canPlay(source)) play();
  else setPlaying(!playing);
}

export function isTimelinePlaying(): boolean {
  const { source, playing } = usePlayback.getState();
  return playing && !source;
}

/** Holds playback for the length of a drag or a dialog. Call the result to let it go on. */
export function suspendPlayback(): () => void {
  const { source, playing } = usePlayback.getState();
  pause();
  seek(currentFrame());
  return () => {
    if (playing && !source) play();
    else if (playing && source === poseSource()) setPlaying(true);
  };
}

export function poseSource(): PoseSource | null {
  return usePlayback.getState().source;
}

/** Puts a source on stage and plays it from its start. Null gives the figure back to the timeline, which stands still. */
export function setPoseSource(source: PoseSource | null): void {
  const { source: previous, playing } = usePlayback.getState();
  if (previous === source) return;
  if (source?.owner !== undefined && source.owner === previous?.owner) {
    usePlayback.setState({ source });
    sourcePlayhead.setState({ laps: 0 });
    setPlaying(playing || !canPlay(previous));
    return;
  }
  pause();
  // The last one stops before the next starts, since what it does as it stops, such as baking, may clear the stage.
  if (previous) usePlayback.setState({ source: null });
  previous?.stopped?.();
  if (!source) return;
  sourcePlayhead.setState({ along: 0, laps: 0 });
  usePlayback.setState({ source });
  setPlaying(true);
}

/** Gives the figure back to the timeline, if this owner has it. */
export function releaseStage(owner: string): void {
  if (poseSource()?.owner === owner) setPoseSource(null);
}

/** Stops a source at a fraction of its duration. */
export function scrubSource(along: number): void {
  pause();
  sourcePlayhead.setState({ along, laps: 0 });
}

/** Two frames in either order. The same frame twice clears the range. */
export function setPlayRange(a: number, b: number): void {
  usePlayback.setState({ range: a === b ? null : { start: Math.min(a, b), end: Math.max(a, b) } });
}
