import { summaryRow } from '../model/rows.ts';
import { rowIndexAt, rowTop, type Sheet, SUMMARY_MIDDLE, scaleGrips, scrollThumb } from '../model/sheet.ts';
import { showsCurves, useTimeline } from '../model/state.ts';
import { ROW_HEIGHT, ROWS_TOP, SUMMARY_TOP, view } from '../model/view.ts';
import { drawCurves } from './curves.ts';
import { drawItemRow } from './itemRow.ts';
import { drawKeyRow } from './keyRow.ts';
import { fillWith, type Pen, strokeWith } from './pen.ts';
import { drawGrid, drawOutside, drawRuler } from './ruler.ts';

function drawRows(pen: Pen, sheet: Sheet): void {
  const { chosenRows } = useTimeline.getState();
  const last = Math.min(rowIndexAt(sheet, sheet.height), sheet.rows.length - 1);
  for (let index = Math.max(rowIndexAt(sheet, ROWS_TOP), 0); index <= last; index++) {
    const [row, top] = [sheet.rows[index], rowTop(sheet, index)];
    const isChosen = chosenRows.includes(row.id);
    fillWith(pen, isChosen ? 'accent' : 'text', isChosen ? 0.1 : 0.02 * (index % 2));
    pen.fillRect(0, top, sheet.width, ROW_HEIGHT);
    if (row.kind === 'items') drawItemRow(pen, sheet, row, top + ROW_HEIGHT / 2);
    else drawKeyRow(pen, sheet, row, top + ROW_HEIGHT / 2);
  }
}

function drawSummary(pen: Pen, sheet: Sheet): void {
  fillWith(pen, 'raised');
  pen.fillRect(0, SUMMARY_TOP, sheet.width, ROWS_TOP - SUMMARY_TOP);
  const grips = scaleGrips(sheet);
  if (grips) {
    fillWith(pen, 'accent', 0.2);
    pen.fillRect(grips[0], SUMMARY_MIDDLE - 7, grips[1] - grips[0], 14);
    fillWith(pen, 'accent');
    for (const x of grips) pen.fillRect(Math.round(x - 1.5), SUMMARY_MIDDLE - 7, 3, 14);
  }
  drawKeyRow(pen, sheet, summaryRow(sheet.sequence), SUMMARY_MIDDLE);
}

/** All but the playhead, which moves by itself so that playback redraws nothing. */
export function drawSheet(pen: Pen, sheet: Sheet): void {
  pen.textBaseline = 'middle';
  pen.lineJoin = 'round';
  fillWith(pen, 'stage');
  pen.fillRect(0, 0, sheet.width, sheet.height);
  drawOutside(pen, sheet);
  drawGrid(pen, sheet);
  if (showsCurves()) drawCurves(pen, sheet);
  else drawRows(pen, sheet);
  drawSummary(pen, sheet);
  drawRuler(pen, sheet);

  const { box } = view.getState();
  if (box) {
    const top = Math.max(box.top, SUMMARY_TOP);
    pen.beginPath();
    pen.rect(box.left, top, box.right - box.left, box.bottom - top);
    fillWith(pen, 'accent', 0.1);
    pen.fill();
    strokeWith(pen, 'accent');
    pen.stroke();
  }
  const thumb = scrollThumb(sheet);
  if (thumb) {
    pen.beginPath();
    pen.roundRect(thumb.left, thumb.top + 1, thumb.right - thumb.left, thumb.bottom - thumb.top - 2, 3);
    fillWith(pen, 'text-faint', 0.8);
    pen.fill();
  }
}
