import type { MenuEntry } from '../../../editor/commands/Menu.tsx';
import { runCommand } from '../../../editor/commands/table.ts';
import { seek } from '../../../editor/playback.ts';
import { startDrag } from '../../../ui/drag.ts';
import { addItem } from '../commands/items.ts';
import { ITEM_MENU, itemRowMenu } from '../commands/menus.ts';
import { draggedSpan, type Grip, type Item, type ItemRow } from '../model/items.ts';
import { chooseRow } from '../model/rows.ts';
import { moveItem, pickItem } from '../model/selection.ts';
import { BAR_OVERHANG, barsOf, frameNear, markPositions, type Sheet } from '../model/sheet.ts';
import { blankTarget, framesDragged, REACH } from './keys.ts';
import type { PointerTarget } from './target.ts';

function gripAt(sheet: Sheet, item: Item, markX: number, x: number): Grip | undefined {
  if (item.mark) return Math.abs(markX - x) < REACH ? 'both' : undefined;
  const bars = barsOf(sheet, item);
  if (Math.abs(bars[0][0] - x) < BAR_OVERHANG - 1) return 'start';
  if (Math.abs(bars[bars.length - 1][1] - x) < BAR_OVERHANG - 1) return 'end';
  return bars.some(([left, right]) => x >= left && x <= right) ? 'both' : undefined;
}

function itemTarget(sheet: Sheet, row: ItemRow, item: Item, grip: Grip): PointerTarget {
  const pick = (): void => {
    chooseRow(row);
    pickItem(row, item);
  };
  const frame = grip === 'end' ? item.end : item.start;
  return {
    cursor: grip === 'both' ? 'grab' : 'ew-resize',
    press(event): void {
      pick();
      startDrag(event, {
        cursor: grip === 'both' ? 'grabbing' : 'ew-resize',
        move: (_, dx) =>
          moveItem({ row, item }, draggedSpan(sheet.sequence, item, grip, framesDragged(sheet, frame, dx))),
        end: (outcome) => outcome === 'cancelled' && pick(),
      });
    },
    doubleClick: () => runCommand('timeline.edit'),
    menu(): MenuEntry[] {
      pick();
      return [...ITEM_MENU, '-', ...itemRowMenu(row)];
    },
  };
}

export function itemRowTarget(sheet: Sheet, row: ItemRow, x: number, y: number): PointerTarget {
  const items = row.items(sheet.sequence);
  const positions = markPositions(sheet, items);
  for (const [index, item] of items.entries()) {
    const grip = gripAt(sheet, item, positions[index], x);
    if (grip) return itemTarget(sheet, row, item, grip);
  }
  return {
    press: blankTarget(sheet, x, y).press,
    doubleClick: () => addItem(row, frameNear(sheet, x)),
    menu(): MenuEntry[] {
      seek(frameNear(sheet, x));
      return itemRowMenu(row);
    },
  };
}
