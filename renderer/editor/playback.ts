import { clamp, range, wrap } from '@manikin/shared/base/math/scalar';
import type { SequenceEdit } from '@manikin/shared/edit/project';
import { findSequence } from '@manikin/shared/model/project/project';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime, intervalCount, timeToFrame } from '@manikin/shared/model/sequence/time';
import { createStore } from 'zustand';
import { Carried, type FrameMap, hasSameFrames, likelyFrameMap } from './carriedFrames.ts';
import { fleetingStore, onEditorChange, rememberedStore, useEditor } from './createStore.ts';
import { committedProject, onProjectReplaced } from './document.ts';
import { activeSequence, editActive } from './selection.ts';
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

/** Two frames in either order. The same frame twice clears the range. */
export function setPlayRange(a: number, b: number): void {
  usePlayback.setState({ range: a === b ? null : { start: Math.min(a, b), end: Math.max(a, b) } });
}

let announcedMap: FrameMap | undefined;

/** Makes an edit that moves whole frames, such as inserting one, and takes the playhead and the play range along. */
export function editFrames(label: string, change: SequenceEdit, map: FrameMap): boolean {
  announcedMap = map;
  try {
    return editActive(label, change);
  } finally {
    announcedMap = undefined;
  }
}

function movedRange({ start, end }: PlayRange, from: Sequence, to: Sequence, map: FrameMap): PlayRange | null {
  const last = to.frameCount - 1;
  const places = range(from.frameCount).map((frame) => clamp(Math.round(map(frame)), 0, last));
  const inside = places.slice(start, end + 1);
  const first = inside.reduce((a, b) => Math.min(a, b), last);
  // A range that reaches the last frame plays to the very end, and goes on doing so.
  const final = end === from.frameCount - 1 && !announcedMap ? last : inside.reduce((a, b) => Math.max(a, b), 0);
  // Other frames come between its own when a loop's seam has moved into it.
  const isSplit = places.some((place, frame) => (frame < start || frame > end) && first < place && place < final);
  return first >= final || isSplit ? null : { start: first, end: final };
}

let followed: Sequence | undefined;
const carriedFrame = new Carried<number>();
const carriedRange = new Carried<PlayRange | null>();

function rewind(): void {
  followed = activeSequence();
  if (usePlayback.getState().range) usePlayback.setState({ range: null });
  seek(0);
}

/** Keeps the playhead and the play range on the same part of the motion through every edit, undo and preview. */
function followSequence(): void {
  const [before, after] = [followed, activeSequence()];
  if (after === before) return;
  if (!before || before.id !== after?.id) {
    rewind();
    return;
  }
  followed = after;
  const committed = findSequence(committedProject(), after.id);
  const versions = [before, committed && committed !== after ? committed : before, after] as const;
  const { range: played, playing } = usePlayback.getState();
  const { frame } = playhead.getState();
  const nextRange = carriedRange.carry(played, versions, (old, from) => {
    if (!old || (!announcedMap && hasSameFrames(from, after))) return old;
    const moved = movedRange(old, from, after, announcedMap ?? likelyFrameMap(from, after));
    return moved?.start === old.start && moved.end === old.end ? old : moved;
  });
  const nextFrame = carriedFrame.carry(frame, versions, (old, from) => {
    if (announcedMap) return onSequence(after, announcedMap(onSequence(from, Math.round(old))));
    if (hasSameFrames(from, after)) return old;
    const moved = likelyFrameMap(from, after)(old);
    return clamp(playing ? moved : Math.round(moved), 0, after.frameCount - 1);
  });
  if (nextRange !== played) usePlayback.setState({ range: nextRange });
  if (nextFrame !== frame || parkedFrame() >= after.frameCount) seek(nextFrame);
}

onEditorChange(followSequence);
onProjectReplaced(rewind);
