import { setFrameDuration } from '@manikin/shared/edit/frameDuration';
import { isLinked } from '@manikin/shared/edit/link';
import { frameToTime, intervalCount } from '@manikin/shared/model/sequence/time';
import { runCommand } from '../../../editor/commands/table.ts';
import { playhead, seek, setPlayRange, suspendPlayback, usePlayback } from '../../../editor/playback.ts';
import { editActive } from '../../../editor/selection.ts';
import { onTick } from '../../../editor/ticker.ts';
import { startDrag } from '../../../ui/drag.ts';
import { RULER_MENU } from '../commands/menus.ts';
import { NARROWEST_CELL } from '../draw/ruler.ts';
import { frameNear, NARROWEST_KEY, type Sheet, scrollThumb } from '../model/sheet.ts';
import { panBy, RULER_HEIGHT, view } from '../model/view.ts';
import type { PointerTarget } from './target.ts';

/** A rest lasts both this many ms and this many frames, so that a slow frame is not taken for one. */
const REST = { ms: 150, frames: 3 };

/** Calls back once, after a rest, unless the function returned is called first. */
function afterRest(callback: () => void): () => void {
  let [ms, frames] = [0, 0];
  const stop = onTick((elapsed) => {
    ms += elapsed;
    if (++frames < REST.frames || ms < REST.ms) return;
    stop();
    callback();
  });
  return stop;
}

/**
 * With Alt, the playhead goes between frames too. Where frames fly by too fast to read their numbers, the playhead moves
 * as it does in playback, and the panels catch up when the pointer rests.
 */
function scrub(sheet: Sheet, x: number, down: PointerEvent): void {
  const resume = suspendPlayback();
  const before = usePlayback.getState().parkedFrame;
  const park = (): void => seek(playhead.getState().frame);
  let stopWaiting: (() => void) | undefined;
  const follow = (event: PointerEvent, dx: number): void => {
    const between = Math.min(Math.max(sheet.axis.frameAt(x + dx), 0), intervalCount(sheet.sequence));
    playhead.setState({ frame: event.altKey ? between : frameNear(sheet, x + dx) });
    stopWaiting?.();
    if (sheet.axis.pixelsPerFrame >= NARROWEST_KEY) park();
    else stopWaiting = afterRest(park);
  };
  follow(down, 0);
  startDrag(down, {
    move: follow,
    end(outcome): void {
      stopWaiting?.();
      if (outcome === 'cancelled') seek(before);
      else park();
      resume();
    },
  });
}

/** Shift+drag marks out the play range, and Shift+click clears it. */
function dragRange(sheet: Sheet, x: number, down: PointerEvent): void {
  const { range } = usePlayback.getState();
  startDrag(down, {
    move: (_, dx) => setPlayRange(frameNear(sheet, x), frameNear(sheet, x + dx)),
    click: () => usePlayback.setState({ range: null }),
    end: (outcome) => outcome === 'cancelled' && usePlayback.setState({ range }),
  });
}

/** Drags the end of a frame's cell. The scale is held meanwhile, so that the edge stays under the pointer. */
function dragDuration({ sequence, axis }: Sheet, frame: number, down: PointerEvent): void {
  const { zoom } = view.getState();
  const duration = frameToTime(sequence, frame + 1) - frameToTime(sequence, frame);
  // In the second half of a linked cycle, the partner in the first half pushes the edge as well.
  const share = isLinked(sequence) && frame >= sequence.frameCount / 2 ? 0.5 : 1;
  view.setState({ zoom: { start: axis.start, pixelsPerMs: axis.pixelsPerMs, frozen: true } });
  startDrag(down, {
    cursor: 'col-resize',
    move: (_, dx) =>
      editActive('Set frame duration', (each) =>
        setFrameDuration(each, frame, duration + (share * dx) / axis.pixelsPerMs),
      ),
    click: () => seek(frame + 1),
    end: () => view.setState({ zoom }),
  });
}

export function rulerTarget(sheet: Sheet, x: number, y: number): PointerTarget {
  const { axis, sequence } = sheet;
  const onCells = y >= RULER_HEIGHT && axis.pixelsPerFrame >= NARROWEST_CELL;
  const edge = Math.round(axis.frameAt(x));
  const onEdge = onCells && edge >= 1 && edge <= intervalCount(sequence) && Math.abs(axis.x(edge) - x) <= 4;
  const frame = onCells ? frameNear(sheet, axis.x(Math.floor(axis.frameAt(x)))) : frameNear(sheet, x);
  return {
    cursor: onEdge ? 'col-resize' : undefined,
    press(event): void {
      if (event.shiftKey) dragRange(sheet, x, event);
      else if (onEdge) dragDuration(sheet, edge - 1, event);
      else scrub(sheet, x, event);
    },
    doubleClick(): void {
      seek(frame);
      if (onCells) void runCommand('timeline.frameDuration');
    },
    menu(): typeof RULER_MENU {
      seek(frame);
      return RULER_MENU;
    },
  };
}

export function scrollbarTarget(sheet: Sheet, x: number, y: number): PointerTarget | undefined {
  const thumb = scrollThumb(sheet);
  if (!thumb || y < thumb.top) return undefined;
  const { sequence, axis, width } = sheet;
  const hidden = sequence.duration * (1 - axis.shownFraction) * axis.pixelsPerMs;
  const jump = x < thumb.left || x > thumb.right ? x - (thumb.left + thumb.right) / 2 : 0;
  const follow = (_: PointerEvent, dx: number): void => {
    view.setState({ zoom: { start: axis.start, pixelsPerMs: axis.pixelsPerMs } });
    panBy(sequence, ((jump + dx) * hidden) / (width - (thumb.right - thumb.left)));
  };
  return {
    press(event): void {
      follow(event, 0);
      startDrag(event, { move: follow });
    },
  };
}
