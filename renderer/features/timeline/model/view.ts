import { clamp, wrap } from '@manikin/shared/base/math/scalar';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime, intervalCount, timeToFrame } from '@manikin/shared/model/sequence/time';
import { createStore } from 'zustand';

// In px. The row list takes its heights from these.
export const RULER_HEIGHT = 19;
export const DURATIONS_HEIGHT = 13;
export const ROW_HEIGHT = 18;
export const SUMMARY_TOP = RULER_HEIGHT + DURATIONS_HEIGHT;
export const ROWS_TOP = SUMMARY_TOP + ROW_HEIGHT + 2;
export const SCROLLBAR_HEIGHT = 8;
const MARGIN = 30;
const WIDEST_FRAME = 400;

export interface Zoom {
  /** The time at the left margin, in ms. */
  readonly start: number;
  readonly pixelsPerMs: number;
  /** Held as it is through a drag that changes the duration. */
  readonly frozen?: boolean;
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

interface View {
  readonly width: number;
  readonly height: number;
  readonly scrollTop: number;
  /** Null while the whole sequence is shown. */
  readonly zoom: Zoom | null;
  /** The values at the foot and the top of the curve editor, as they are displayed. Null fits the curves. */
  readonly values: readonly [low: number, high: number] | null;
  /** The box being dragged out. */
  readonly box: Box | null;
}

/** Changes at the pointer's and the playhead's pace, so React never follows it. */
export const view = createStore<View>(() => ({
  width: 0,
  height: 0,
  scrollTop: 0,
  zoom: null,
  values: null,
  box: null,
}));

/** Frames to px and back. Frames need not be whole, and may lie beyond the sequence's ends. */
export interface TimeAxis extends Zoom {
  /** 1 when all of the sequence is shown. */
  readonly shownFraction: number;
  /** The width of an average frame. */
  readonly pixelsPerFrame: number;
  x(frame: number): number;
  frameAt(x: number): number;
}

/** A single pose has no interval, so it is given the room of one. */
function lengthOf(sequence: Sequence): [intervals: number, duration: number] {
  return intervalCount(sequence) === 0 ? [1, 100] : [intervalCount(sequence), sequence.duration];
}

function innerWidth(): number {
  return Math.max(view.getState().width - 2 * MARGIN, 1);
}

function withinLimits(sequence: Sequence, zoom: Zoom | null): Zoom {
  if (zoom?.frozen) return zoom;
  const [intervals, duration] = lengthOf(sequence);
  const fitting = innerWidth() / duration;
  const pixelsPerMs = Math.max(Math.min(zoom?.pixelsPerMs ?? 0, (WIDEST_FRAME * intervals) / duration), fitting);
  return { pixelsPerMs, start: clamp(zoom?.start ?? 0, 0, Math.max(duration - innerWidth() / pixelsPerMs, 0)) };
}

export function timeAxis(sequence: Sequence): TimeAxis {
  const { start, pixelsPerMs } = withinLimits(sequence, view.getState().zoom);
  const [intervals, duration] = lengthOf(sequence);
  const inside = (value: number, end: number): number => (loops(sequence) ? wrap(value, end) : clamp(value, 0, end));
  const timeOf = (frame: number): number => {
    const within = sequence.frameDurations ? inside(frame, intervals) : 0;
    return frameToTime(sequence, within) + ((frame - within) * duration) / intervals;
  };
  return {
    start,
    pixelsPerMs,
    shownFraction: Math.min(innerWidth() / pixelsPerMs / duration + 1e-9, 1),
    pixelsPerFrame: (pixelsPerMs * duration) / intervals,
    x: (frame) => MARGIN + (timeOf(frame) - start) * pixelsPerMs,
    frameAt(x: number): number {
      const time = start + (x - MARGIN) / pixelsPerMs;
      const within = sequence.frameDurations ? inside(time, duration) : 0;
      return timeToFrame(sequence, within) + ((time - within) * intervals) / duration;
    },
  };
}

function setZoom(sequence: Sequence, wanted: Zoom): void {
  const zoom = withinLimits(sequence, wanted);
  view.setState({ zoom: zoom.pixelsPerMs === withinLimits(sequence, null).pixelsPerMs ? null : zoom });
}

/** What is at `x` stays there. */
export function zoomAbout(sequence: Sequence, x: number, factor: number): void {
  const before = timeAxis(sequence);
  const { pixelsPerMs } = withinLimits(sequence, { start: 0, pixelsPerMs: before.pixelsPerMs * factor });
  setZoom(sequence, { pixelsPerMs, start: before.start + (x - MARGIN) * (1 / before.pixelsPerMs - 1 / pixelsPerMs) });
}

export function panBy(sequence: Sequence, pixels: number): void {
  const { start, pixelsPerMs } = timeAxis(sequence);
  setZoom(sequence, { pixelsPerMs, start: start + pixels / pixelsPerMs });
}

export function showFrames(sequence: Sequence, first: number, last: number): void {
  const [start, end] = [frameToTime(sequence, first), frameToTime(sequence, last)];
  setZoom(sequence, { start, pixelsPerMs: innerWidth() / (end - start) });
}

/** Turns the page if a frame is out of sight. */
export function revealFrame(sequence: Sequence, frame: number): void {
  const x = timeAxis(sequence).x(frame);
  if (x < 0 || x > view.getState().width) panBy(sequence, x - 2 * MARGIN);
}

export function resetView(): void {
  view.setState({ zoom: null, values: null });
}
