import { owner, type UndoGroup } from './owner.ts';

export interface DragHandlers {
  /** Each call's edits start from the document as it was when the drag began. `dx` and `dy` are in px from there. */
  move(event: PointerEvent, dx: number, dy: number): void;
  /** The button came up without the pointer having moved. */
  click?(event: PointerEvent): void;
  /** Last of all, however it ended. */
  end?(outcome: 'committed' | 'cancelled' | 'clicked'): void;
  readonly cursor?: string;
}

const CLICK_SLOP_PX = 3;
let dragging = false;

export function isDragging(): boolean {
  return dragging;
}

/** Follows the pointer from a pointer-down event. The edits that it makes become one undo step, and Esc drops them. */
export function startDrag(down: Pick<PointerEvent, 'clientX' | 'clientY' | 'pointerId'>, handlers: DragHandlers): void {
  if (dragging) return;
  dragging = true;
  const { clientX, clientY, pointerId } = down;
  const listening = new AbortController();
  let gesture: UndoGroup | null = null;

  const finish = (outcome: 'committed' | 'cancelled' | 'clicked'): void => {
    listening.abort();
    dragging = false;
    document.body.style.cursor = '';
    if (outcome === 'committed') gesture?.commit();
    else gesture?.cancel();
    handlers.end?.(outcome);
  };
  const onMove = (event: PointerEvent): void => {
    // Nothing else needs the pointer during a drag, and hit-testing for it would cost more than the edit.
    event.stopPropagation();
    const [dx, dy] = [event.clientX - clientX, event.clientY - clientY];
    if (event.pointerId !== pointerId || (!gesture && Math.hypot(dx, dy) < CLICK_SLOP_PX)) return;
    if (!gesture) document.body.style.cursor = handlers.cursor ?? '';
    gesture ??= owner.groupEdits();
    gesture.run(() => handlers.move(event, dx, dy));
  };
  const onUp = (event: PointerEvent): void => {
    if (event.pointerId !== pointerId) return;
    if (!gesture) handlers.click?.(event);
    finish(gesture ? 'committed' : 'clicked');
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    finish('cancelled');
  };
  const { signal } = listening;
  window.addEventListener('pointermove', onMove, { signal, capture: true });
  window.addEventListener('pointerup', onUp, { signal });
  window.addEventListener('pointercancel', () => finish('cancelled'), { signal });
  window.addEventListener('keydown', onKey, { signal, capture: true });
}

/** Turns a drag's distance into one that grows a tenth as fast while Shift is down. */
export function fineWithShift(): (distance: number, event: PointerEvent) => number {
  let last = 0;
  let total = 0;
  return (distance, event) => {
    total += (distance - last) * (event.shiftKey ? 0.1 : 1);
    last = distance;
    return total;
  };
}

/** After a cancelled drag: gives a control's owner its old value back, leaving the document as it is. */
export function restore(giveBack: () => void): void {
  const gesture = owner.groupEdits();
  gesture.run(giveBack);
  gesture.cancel();
}
