import type { Item, ItemRow } from '../model/items.ts';
import { barsOf, markPositions, type Sheet } from '../model/sheet.ts';
import { useTimeline } from '../model/state.ts';
import { addShape, fillWith, type Pen, strokeWith } from './pen.ts';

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

export function drawItemRow(pen: Pen, sheet: Sheet, row: ItemRow, y: number): void {
  const items = row.items(sheet.sequence);
  const positions = markPositions(sheet, items);
  const picked = useTimeline.getState().pickedItem;
  const paint = (item: Item, opacity: number): void => {
    fillWith(pen, item.colour, opacity);
    pen.fill();
    strokeWith(pen, 'text', 1.5);
    if (picked?.row === row.id && picked.tag === item.tag && picked.start === item.start) pen.stroke();
    fillWith(pen, 'text');
  };
  pen.textAlign = 'left';
  let names: string[] = [];
  for (const [index, item] of items.entries()) {
    if (item.start > sheet.lastFrame && item.end >= item.start) continue;
    if (item.end < sheet.firstFrame && item.end >= item.start) continue;
    pen.beginPath();
    if (item.mark) {
      addShape(pen, positions[index], y, MARK_SHAPES[item.mark.kind]);
      paint(item, 1);
      names.push(item.label ?? '');
      if (items[index + 1]?.start === item.start) continue;
      const [left, right] = [positions[index] + 8, (positions[index + 1] ?? sheet.width) - 6];
      if (right - left > 12) writeWithin(pen, names.join(', '), left, right, y);
      names = [];
    } else {
      const bars = barsOf(sheet, item);
      for (const [left, right] of bars) pen.roundRect(left, y - 6, right - left, 12, 3);
      paint(item, 0.45);
      const [[left, right]] = bars.sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
      if (item.label && right - left > 24) writeWithin(pen, item.label, Math.max(left, 0) + 5, right - 4, y);
    }
  }
}
