import type { PointerEvent } from 'react';
import { onTick } from '../../editor/ticker.ts';
import { startDrag } from '../../ui/drag.ts';
import { moveChosenTo, pickUpTo, togglePicked } from './actions.ts';
import { bottomOf } from './rows.ts';
import { shownRows, showSequence, useLibrary } from './state.ts';

/** A drag this near the top or bottom of the list, or past it, scrolls. */
const SCROLL_EDGE_PX = 20;
/** In px a ms, for each px into that edge. */
const SCROLL_RATE = 0.04;

function aim(list: Element, { x, y }: { x: number; y: number }): void {
  const box = list.getBoundingClientRect();
  const isInside = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const folder = shownRows().find((row) => bottomOf(row) > y - box.top + list.scrollTop)?.folder ?? null;
  if (useLibrary.getState().drop?.folder !== (isInside ? folder : undefined)) {
    useLibrary.setState({ drop: isInside ? { folder } : null });
  }
}

/** Selects a sequence, alone or with others, and lets the selection be dragged into a folder or out of one. */
export function pressSequence(event: PointerEvent<HTMLElement>, id: string): void {
  const list = event.currentTarget.parentElement;
  if (!list || event.target instanceof HTMLInputElement) return;
  if (event.button === 0 && (event.shiftKey || event.ctrlKey || event.metaKey)) {
    (event.shiftKey ? pickUpTo : togglePicked)(id);
    return;
  }
  if (!useLibrary.getState().picked.has(id)) showSequence(id);
  if (event.button !== 0) return;

  const pointer = { x: 0, y: 0 };
  let stopScrolling: (() => void) | undefined;
  const scroll = (elapsed: number): void => {
    const { top, bottom } = list.getBoundingClientRect();
    const depth = Math.max(0, pointer.y - bottom + SCROLL_EDGE_PX) - Math.max(0, top + SCROLL_EDGE_PX - pointer.y);
    list.scrollTop += SCROLL_RATE * depth * elapsed;
    aim(list, pointer);
  };
  startDrag(event, {
    cursor: 'grabbing',
    click: () => showSequence(id),
    move({ clientX, clientY }) {
      Object.assign(pointer, { x: clientX, y: clientY });
      stopScrolling ??= onTick(scroll);
      aim(list, pointer);
    },
    end(outcome) {
      stopScrolling?.();
      const { drop } = useLibrary.getState();
      if (!drop) return;
      useLibrary.setState({ drop: null });
      if (outcome === 'committed') moveChosenTo(drop.folder);
    },
  });
}
