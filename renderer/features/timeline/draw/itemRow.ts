import type { Item, ItemRow } from '../model/items.ts';
import { BAR_OVERHANG, barsOf, markPositions, type Sheet } from '../model/sheet.ts';
import { useTimeline } from '../model/state.ts';
import { addShape, fillWith, type Pen, SELECTED_COLOUR, strokeWith } from './pen.ts';

const MARK_SHAPES = {
  event: [-4, -6, 4, -6, 4, 2, 0, 6, -4, 2],
  marker: [0, -5, 5, 5, -5, 5],
  exit: [-3, -5, 5, 0, -3, 5],
  entry: [-5, -5, 1, -1, 1, -5, 3, -5, 3, 5, 1, 5, 1, 1, -5, 5],
} as const;

/** Cut short to fit, or left out. */
function writeWithin(pen: Pen, text: string, left: number, right: number, y: number): void {
  const fraction = (right - left) / pen.measureText(text).width;
  const length = Math.floor(text.length * fraction) - 1;
  if (fraction >= 1) pen.fillText(text, left, y + 0.5);
  else if (length > 1) pen.fillText(`${text.slice(0, length)}…`, left, y + 0.5);
}

function addItem(pen: Pen, sheet: Sheet, item: Item, markX: number, y: number): void {
  if (item.mark) {
    addShape(pen, markX, y, MARK_SHAPES[item.mark.kind]);
    return;
  }
  for (const [left, right] of barsOf(sheet, item)) {
    if (right - left < 16) pen.rect(left, y - 6, right - left, 12);
    else pen.roundRect(left, y - 6, right - left, 12, 3);
  }
}

function addEases(pen: Pen, sheet: Sheet, item: Item, y: number): void {
  if (!item.eases) return;
  const bars = barsOf(sheet, item);
  const frameWidth = (sheet.axis.x(sheet.sequence.frameCount - 1) - sheet.axis.x(0)) / (sheet.sequence.frameCount - 1);
  const [before, after] = item.eases.map((frames) => Math.max(frames * frameWidth - BAR_OVERHANG, 0));
  addShape(pen, bars[0][0], y, [0, -6, 0, 6, -before, 6]);
  addShape(pen, bars[bars.length - 1][1], y, [0, -6, 0, 6, after, 6]);
}

/** Marks on one frame share a label, which runs up to the next mark. */
function writeLabels(pen: Pen, sheet: Sheet, items: readonly Item[], positions: readonly number[], y: number): void {
  pen.textAlign = 'left';
  fillWith(pen, 'text');
  let names: string[] = [];
  for (const [index, item] of items.entries()) {
    if (!item.label) continue;
    names.push(item.label);
    if (item.mark && items[index + 1]?.start === item.start) continue;
    const [left, right] = item.mark
      ? [positions[index] + 3, (positions[index + 1] ?? sheet.width) - 2]
      : barsOf(sheet, item)[0];
    if (right - left > 24) writeWithin(pen, names.join(', '), left + 5, right - 4, y);
    names = [];
  }
}

export function drawItemRow(pen: Pen, sheet: Sheet, row: ItemRow, y: number): void {
  const items = row
    .items(sheet.sequence)
    .filter(({ start, end }) => end < start || (start <= sheet.lastFrame && end >= sheet.firstFrame));
  const positions = markPositions(sheet, items);
  const trace = (wanted: (item: Item) => boolean): void => {
    pen.beginPath();
    for (const [index, item] of items.entries()) if (wanted(item)) addItem(pen, sheet, item, positions[index], y);
  };
  pen.beginPath();
  for (const item of items) addEases(pen, sheet, item, y);
  fillWith(pen, row.colour, 0.2);
  pen.fill();
  for (const token of new Set(items.map(({ colour }) => colour))) {
    trace(({ colour }) => colour === token);
    fillWith(pen, token, row.spans ? 0.5 : 1);
    pen.fill();
  }
  const picked = useTimeline.getState().pickedItem;
  if (picked?.row === row.id) {
    trace(({ tag, start }) => tag === picked.tag && start === picked.start);
    strokeWith(pen, SELECTED_COLOUR, 1.5);
    pen.stroke();
  }
  writeLabels(pen, sheet, items, positions, y);
}
