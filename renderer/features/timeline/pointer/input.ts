import type { MenuEntry } from '../../../editor/commands/Menu.tsx';
import { isDragging, startDrag } from '../../../ui/drag.ts';
import { isModDown } from '../../../ui/keys.ts';
import { changeValueRange, plotOf } from '../model/plot.ts';
import { summaryRow } from '../model/rows.ts';
import { currentSheet, rowIndexAt, type Sheet } from '../model/sheet.ts';
import { showsCurves } from '../model/state.ts';
import { panBy, ROWS_TOP, SUMMARY_TOP, zoomAbout } from '../model/view.ts';
import { curveTarget } from './curves.ts';
import { itemRowTarget } from './items.ts';
import { blankTarget, keyRowTarget, scaleTarget } from './keys.ts';
import { rulerTarget, scrollbarTarget } from './ruler.ts';
import type { PointerTarget } from './target.ts';

/** A notch of a mouse wheel is about 100 px. */
const ZOOM_PER_PIXEL = 0.003;

function targetAt(sheet: Sheet, x: number, y: number): PointerTarget {
  if (y < SUMMARY_TOP) return rulerTarget(sheet, x, y);
  if (y < ROWS_TOP) return scaleTarget(sheet, x) ?? keyRowTarget(sheet, summaryRow(sheet.sequence), x, y);
  const scrollbar = scrollbarTarget(sheet, x, y);
  if (scrollbar) return scrollbar;
  if (showsCurves()) return curveTarget(sheet, x, y);
  const row = sheet.rows[rowIndexAt(sheet, y)];
  if (!row) return blankTarget(sheet, x, y);
  return row.kind === 'items' ? itemRowTarget(sheet, row, x, y) : keyRowTarget(sheet, row, x, y);
}

function targetOf({ offsetX, offsetY }: MouseEvent): PointerTarget | undefined {
  const sheet = currentSheet();
  return sheet && targetAt(sheet, offsetX, offsetY);
}

/** `list` holds the rows' names: it scrolls for the canvas, and takes the keyboard for it. */
export function listenToPointer(
  canvas: HTMLCanvasElement,
  list: HTMLElement,
  onMenu: (entries: readonly MenuEntry[]) => void,
  signal: AbortSignal,
): void {
  const pan = (down: PointerEvent): void => {
    let [lastX, lastY] = [0, 0];
    const move = (_: PointerEvent, dx: number, dy: number): void => {
      const sheet = currentSheet();
      if (!sheet) return;
      panBy(sheet.sequence, lastX - dx);
      if (showsCurves()) changeValueRange(plotOf(sheet), 0, 1, dy - lastY);
      else list.scrollTop += lastY - dy;
      [lastX, lastY] = [dx, dy];
    };
    startDrag(down, { cursor: 'grabbing', move });
  };
  const onPointerDown = (event: PointerEvent): void => {
    if (isDragging()) return;
    // This commits a half-typed field before the press is acted on.
    list.focus({ preventScroll: true, focusVisible: false });
    if (event.button === 0) targetOf(event)?.press(event);
    else if (event.button === 1) pan(event);
  };
  const onWheel = (event: WheelEvent): void => {
    const sheet = currentSheet();
    event.preventDefault();
    if (!sheet || isDragging()) return;
    const { deltaX, deltaY, offsetX, offsetY } = event;
    const factor = Math.exp(-deltaY * ZOOM_PER_PIXEL);
    // A pinch arrives as Ctrl+wheel, on macOS too.
    if (event.ctrlKey || isModDown(event) || (offsetY < SUMMARY_TOP && !event.shiftKey && !deltaX))
      zoomAbout(sheet.sequence, offsetX, factor);
    else if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) panBy(sheet.sequence, deltaX || deltaY);
    else if (!showsCurves()) list.scrollTop += deltaY;
    else if (event.altKey) changeValueRange(plotOf(sheet), 0, 1, -deltaY);
    else changeValueRange(plotOf(sheet), offsetY, factor, 0);
  };
  const onHover = (event: PointerEvent): void => {
    canvas.style.cursor = targetOf(event)?.cursor ?? '';
  };
  canvas.addEventListener('pointerdown', onPointerDown, { signal });
  canvas.addEventListener('mousedown', (event) => event.preventDefault(), { signal });
  canvas.addEventListener('pointermove', onHover, { signal });
  canvas.addEventListener('dblclick', (event) => event.shiftKey || targetOf(event)?.doubleClick?.(), { signal });
  canvas.addEventListener('contextmenu', (event) => onMenu(targetOf(event)?.menu?.() ?? ['timeline.showAll']), {
    signal,
  });
  canvas.addEventListener('wheel', onWheel, { signal, passive: false });
}
