import {
  addSelections,
  type KeySelection,
  NO_KEYS,
  selectKeys,
  subtractSelection,
} from '@manikin/shared/edit/keySelection';
import { type KeyMove, moveKeys, scaleKeys } from '@manikin/shared/edit/keys';
import { runCommand } from '../../../editor/commands/table.ts';
import { seek } from '../../../editor/playback.ts';
import { startDrag } from '../../../ui/drag.ts';
import { isModDown } from '../../../ui/keys.ts';
import { BLANK_MENU, KEY_MENU } from '../commands/menus.ts';
import { hasBit, occupancyOf } from '../model/occupancy.ts';
import { channelsOfRows, chooseRow, type KeyRow, summaryRow } from '../model/rows.ts';
import { placeKeys, select, selectedExtent, selectedKeys, selectQuietly } from '../model/selection.ts';
import { frameNear, NARROWEST_KEY, rowIndexAt, type Sheet, scaleGrips } from '../model/sheet.ts';
import { showsCurves } from '../model/state.ts';
import { type Box, ROWS_TOP, view } from '../model/view.ts';
import { changesSelection, type PointerTarget } from './target.ts';

/** How near a key the pointer must be, in px. */
export const REACH = 6;

/** Shift adds what the box holds to the selection, and Ctrl takes it away. */
export function dragBox(
  x: number,
  y: number,
  down: PointerEvent,
  keysIn: (box: Box) => KeySelection,
  click: () => void,
): void {
  const before = selectedKeys();
  startDrag(down, {
    move(_, dx, dy): void {
      const box = {
        left: Math.min(x, x + dx),
        right: Math.max(x, x + dx),
        top: Math.min(y, y + dy),
        bottom: Math.max(y, y + dy),
      };
      view.setState({ box });
      const held = keysIn(box);
      selectQuietly(
        down.shiftKey ? addSelections(before, held) : isModDown(down) ? subtractSelection(before, held) : held,
      );
    },
    click,
    end(outcome): void {
      view.setState({ box: null });
      select(outcome === 'cancelled' ? before : selectedKeys());
    },
  });
}

/** What a click on some keys makes of the selection. */
export function clickKeys(keys: KeySelection, wereSelected: boolean, event: MouseEvent): void {
  const before = selectedKeys();
  select(changesSelection(event) ? (wereSelected ? subtractSelection : addSelections)(before, keys) : keys);
}

/** Moves the selection, or with Alt a copy of it. */
export function dragKeys(
  down: PointerEvent,
  moveFor: (event: PointerEvent, dx: number, dy: number) => KeyMove,
  click: () => void,
): void {
  const selection = selectedKeys();
  startDrag(down, {
    cursor: 'grabbing',
    move: (event, dx, dy) =>
      placeKeys(down.altKey ? 'Duplicate keys' : 'Move keys', (sequence) =>
        moveKeys(sequence, selection, { ...moveFor(event, dx, dy), duplicate: down.altKey }),
      ),
    click,
  });
}

export function framesDragged({ axis }: Sheet, frame: number, dx: number): number {
  return Math.round(axis.frameAt(axis.x(frame) + dx)) - frame;
}

function keysInBox(sheet: Sheet, { left, right, top, bottom }: Box, fromSummary: boolean): KeySelection {
  const { axis, sequence, rows } = sheet;
  const channels = fromSummary
    ? summaryRow(sequence).channels
    : channelsOfRows(rows.slice(rowIndexAt(sheet, Math.max(top, ROWS_TOP)), rowIndexAt(sheet, bottom) + 1));
  const first = Math.max(Math.ceil(axis.frameAt(left)), 0);
  return selectKeys(channels, first, Math.min(Math.floor(axis.frameAt(right)), sequence.frameCount - 1));
}

/** A place with no key. `row` is the row of keys that it is on, if any. */
export function blankTarget(sheet: Sheet, x: number, y: number, row?: KeyRow): PointerTarget {
  const goThere = (): void => {
    if (row && !showsCurves()) chooseRow(row);
    seek(frameNear(sheet, x));
  };
  return {
    press: (event) =>
      dragBox(
        x,
        y,
        event,
        (box) => keysInBox(sheet, box, row?.kind === 'summary'),
        () => changesSelection(event) || select(NO_KEYS),
      ),
    doubleClick(): void {
      goThere();
      if (row) void runCommand('timeline.insertKey');
    },
    menu(): typeof BLANK_MENU {
      goThere();
      return BLANK_MENU;
    },
  };
}

export function keyRowTarget(sheet: Sheet, row: KeyRow, x: number, y: number): PointerTarget {
  const { axis, sequence, selection } = sheet;
  const { selected, unselected } = occupancyOf(sequence, row.channels, selection);
  let frame = -1;
  for (let near = Math.ceil(axis.frameAt(x - REACH)); near <= axis.frameAt(x + REACH); near++) {
    const isNearer = frame < 0 || Math.abs(axis.x(near) - x) < Math.abs(axis.x(frame) - x);
    if (isNearer && (hasBit(selected, near) || hasBit(unselected, near))) frame = near;
  }
  if (frame < 0) return blankTarget(sheet, x, y, row);

  const keys = selectKeys(row.channels, frame);
  const isSelected = !hasBit(unselected, frame);
  // A key of the summary row belongs to no joint, so it leaves the selected one, and its curves, as they are.
  const chooseItsRow = (): unknown => row.kind === 'summary' || chooseRow(row);
  const takeHold = (): void => {
    if (isSelected) return;
    chooseItsRow();
    select(keys);
  };
  // A bar of keys has no gap to start a box in, so a drag on its unselected part is one.
  const isInBar =
    axis.pixelsPerFrame < NARROWEST_KEY && (hasBit(unselected, frame - 1) || hasBit(unselected, frame + 1));
  return {
    cursor: isSelected || !isInBar ? 'grab' : undefined,
    press(event): void {
      const click = (): void => {
        if (!changesSelection(event)) chooseItsRow();
        clickKeys(keys, isSelected, event);
      };
      if (changesSelection(event) || (isInBar && !isSelected)) {
        dragBox(x, y, event, (box) => keysInBox(sheet, box, row.kind === 'summary'), click);
      } else {
        takeHold();
        dragKeys(event, (_, dx) => ({ frames: framesDragged(sheet, frame, dx) }), click);
      }
    },
    doubleClick: () => seek(frame),
    menu(): typeof KEY_MENU {
      takeHold();
      return KEY_MENU;
    },
  };
}

/** Dragging a grip stretches the selection from its other end. */
export function scaleTarget(sheet: Sheet, x: number): PointerTarget | undefined {
  const end = scaleGrips(sheet)?.findIndex((grip) => Math.abs(grip - x) <= 4) ?? -1;
  const extent = selectedExtent();
  if (end < 0 || !extent) return undefined;
  const [frame, pivot] = [extent[end], extent[1 - end]];
  const move = (_: PointerEvent, dx: number): void => {
    const factor = 1 + framesDragged(sheet, frame, dx) / (frame - pivot);
    placeKeys('Scale keys', (sequence) => scaleKeys(sequence, sheet.selection, pivot, factor));
  };
  return {
    cursor: 'ew-resize',
    press: (event) => startDrag(event, { cursor: 'ew-resize', move }),
    menu: () => KEY_MENU,
  };
}
