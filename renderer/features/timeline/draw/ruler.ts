import { rounded } from '@manikin/shared/base/math/scalar';
import { loops } from '@manikin/shared/model/sequence/sequence';
import { frameToTime, intervalCount } from '@manikin/shared/model/sequence/time';
import { playRange, usePlayback } from '../../../editor/playback.ts';
import type { Sheet } from '../model/sheet.ts';
import { DURATIONS_HEIGHT, RULER_HEIGHT, SUMMARY_TOP } from '../model/view.ts';
import { fillWith, type Pen, roundStep } from './pen.ts';

/** Frames narrower than this, on average, show no cell on the ruler. */
export const NARROWEST_CELL = 12;

function everyFrames({ axis, firstFrame, lastFrame }: Sheet, leastGap: number): number[] {
  const step = Math.max(roundStep(leastGap / axis.pixelsPerFrame), 1);
  const frames: number[] = [];
  for (let frame = Math.ceil(firstFrame / step) * step; frame <= lastFrame; frame += step) frames.push(frame);
  return frames;
}

/** Frame lines, and the loop's seam. */
export function drawGrid(pen: Pen, sheet: Sheet): void {
  const { axis, sequence, height } = sheet;
  const line = (frame: number): void => pen.fillRect(Math.round(axis.x(frame) - 0.5), SUMMARY_TOP, 1, height);
  fillWith(pen, 'line', 0.7);
  for (const frame of everyFrames(sheet, 22)) line(frame);
  fillWith(pen, 'line-strong');
  for (const frame of [0, intervalCount(sequence)]) line(frame);
}

/** Dims what does not play. */
export function drawOutside(pen: Pen, { axis, sequence, width, height }: Sheet): void {
  const { start, end } = playRange(sequence);
  const [left, right] = [axis.x(start), axis.x(end === sequence.frameCount - 1 ? intervalCount(sequence) : end)];
  fillWith(pen, 'window', 0.55);
  pen.fillRect(0, SUMMARY_TOP, Math.max(left, 0), height);
  pen.fillRect(right, SUMMARY_TOP, Math.max(width - right, 0), height);
}

function drawDurations(pen: Pen, { axis, sequence, firstFrame, lastFrame }: Sheet): void {
  for (let frame = firstFrame; frame <= Math.min(lastFrame, intervalCount(sequence) - 1); frame++) {
    const [left, right] = [axis.x(frame), axis.x(frame + 1)];
    fillWith(pen, sequence.frameDurations ? 'accent-soft' : 'hover');
    pen.fillRect(left + 1, RULER_HEIGHT + 1, Math.max(right - left - 2, 0), DURATIONS_HEIGHT - 2);
    if (right - left < 30) continue;
    const duration = rounded(
      frameToTime(sequence, frame + 1) - frameToTime(sequence, frame),
      right - left < 40 ? 0 : 1,
    );
    fillWith(pen, 'text-muted');
    pen.fillText(
      right - left < 56 ? String(duration) : `${duration} ms`,
      (left + right) / 2,
      RULER_HEIGHT + DURATIONS_HEIGHT / 2 + 0.5,
    );
  }
}

export function drawRuler(pen: Pen, sheet: Sheet): void {
  const { axis, sequence, width } = sheet;
  const { range } = usePlayback.getState();
  fillWith(pen, 'panel');
  pen.fillRect(0, 0, width, SUMMARY_TOP);
  if (range) {
    fillWith(pen, 'accent-soft');
    pen.fillRect(axis.x(range.start), 0, axis.x(range.end) - axis.x(range.start), RULER_HEIGHT);
    fillWith(pen, 'accent');
    for (const frame of [range.start, range.end]) pen.fillRect(axis.x(frame) - 1, 0, 2, RULER_HEIGHT);
  }
  pen.textAlign = 'center';
  fillWith(pen, 'text-muted');
  const numbered = everyFrames(sheet, 14 + 7 * String(sheet.lastFrame).length);
  for (const frame of numbered) pen.fillText(String(frame), axis.x(frame), RULER_HEIGHT / 2 + 1);
  const seam = axis.x(sequence.frameCount);
  if (loops(sequence) && seam - axis.x(numbered.at(-1) ?? 0) > 24) {
    fillWith(pen, 'text-faint');
    pen.fillText('0', seam, RULER_HEIGHT / 2 + 1);
  }
  if (axis.pixelsPerFrame >= NARROWEST_CELL) {
    drawDurations(pen, sheet);
  } else {
    fillWith(pen, 'line-strong');
    for (const frame of numbered)
      pen.fillRect(Math.round(axis.x(frame) - 0.5), RULER_HEIGHT + 2, 1, DURATIONS_HEIGHT - 2);
  }
}
