import { Curve, keyAt } from '@manikin/shared/model/sequence/track';
import { eachRun, type FrameBits, hasBit, occupancyOf } from '../model/occupancy.ts';
import type { KeyRow } from '../model/rows.ts';
import { NARROWEST_KEY, type Sheet } from '../model/sheet.ts';
import { addShape, fillWith, type Pen, SELECTED_COLOUR, strokeWith } from './pen.ts';

/** A square for a step, a diamond for a line and a disc for a curve. */
function addKey(pen: Pen, x: number, y: number, radius: number, curve: Curve): void {
  if (curve === Curve.linear) {
    addShape(pen, x, y, [0, -radius, radius, 0, 0, radius, -radius, 0]);
  } else if (curve === Curve.step) {
    pen.rect(x - 0.75 * radius, y - 0.75 * radius, 1.5 * radius, 1.5 * radius);
  } else {
    pen.moveTo(x + 0.85 * radius, y);
    pen.arc(x, y, 0.85 * radius, 0, 2 * Math.PI);
  }
}

function curveAt({ sequence }: Sheet, row: KeyRow, frame: number): Curve {
  for (const channel of row.channels) {
    const key = keyAt(sequence.tracks[channel], frame);
    if (key) return key.curve;
  }
  return Curve.linear;
}

/** Keys too close to tell apart join into bars, so that no row draws more shapes than fit across it. */
function traceKeys(
  pen: Pen,
  sheet: Sheet,
  row: KeyRow,
  y: number,
  bits: FrameBits,
  shows: (frame: number) => boolean,
): void {
  const { axis, firstFrame, lastFrame } = sheet;
  const radius = Math.min(row.kind === 'channel' ? 4 : 5, Math.max(axis.pixelsPerFrame / 2, 3.5));
  const stretches: [start: number, end: number][] = [];
  eachRun(bits, firstFrame, lastFrame, (start, end) => {
    const previous = stretches.at(-1);
    if (axis.pixelsPerFrame >= NARROWEST_KEY)
      for (let frame = start; frame <= end; frame++) stretches.push([frame, frame]);
    else if (previous && (start - previous[1]) * axis.pixelsPerFrame < NARROWEST_KEY) previous[1] = end;
    else stretches.push([start, end]);
  });
  pen.beginPath();
  for (const [start, end] of stretches) {
    if (start < end) pen.roundRect(axis.x(start) - 2, y - 3, axis.x(end) - axis.x(start) + 4, 6, 2);
    else if (shows(start)) addKey(pen, axis.x(start), y, radius, curveAt(sheet, row, start));
  }
}

/** A frame on which only some of the row's keys are selected is drawn with a ring. */
export function drawKeyRow(pen: Pen, sheet: Sheet, row: KeyRow, y: number): void {
  const { selected, unselected } = occupancyOf(sheet.sequence, row.channels, sheet.selection);
  traceKeys(pen, sheet, row, y, unselected, () => true);
  fillWith(pen, row.colour);
  pen.fill();
  traceKeys(pen, sheet, row, y, selected, (frame) => !hasBit(unselected, frame));
  fillWith(pen, SELECTED_COLOUR);
  pen.fill();
  traceKeys(pen, sheet, row, y, selected, () => true);
  strokeWith(pen, SELECTED_COLOUR, 1.5);
  pen.stroke();
}
