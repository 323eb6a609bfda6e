import { setHandle } from '@manikin/shared/edit/keyCurves';
import { type KeySelection, NO_KEYS, runsOfFrames, selectKeys } from '@manikin/shared/edit/keySelection';
import type { KeyMove } from '@manikin/shared/edit/keys';
import { trackValue } from '@manikin/shared/evaluate/layers';
import { runCommand } from '../../../editor/commands/table.ts';
import { seek } from '../../../editor/playback.ts';
import { editActive } from '../../../editor/selection.ts';
import { startDrag } from '../../../ui/drag.ts';
import { insertKeysAt } from '../commands/keys.ts';
import { BLANK_MENU, KEY_MENU } from '../commands/menus.ts';
import {
  type Plot,
  type PlottedHandle,
  type PlottedKey,
  type Point,
  plotOf,
  plottedHandles,
  plottedKeys,
} from '../model/plot.ts';
import { select } from '../model/selection.ts';
import { frameNear, type Sheet } from '../model/sheet.ts';
import { type Box, view } from '../model/view.ts';
import { clickKeys, dragBox, dragKeys, framesDragged, REACH } from './keys.ts';
import { changesSelection, type PointerTarget } from './target.ts';

/** Of points as near as each other, the last, which is drawn on top. */
function nearest<Each extends Point>(points: readonly Each[], x: number, y: number): Each | undefined {
  const distance = (point: Point): number => Math.hypot(point.x - x, point.y - y);
  const near = points.filter((point) => distance(point) <= REACH + 1);
  return near.reverse().sort((a, b) => distance(a) - distance(b))[0];
}

/** The curves stop being fitted once they are edited, or they would slide away from the pointer. */
function holdValues({ low, high }: Plot): void {
  view.setState({ values: [low, high] });
}

function keysInBox(sheet: Sheet, plot: Plot, { left, right, top, bottom }: Box): KeySelection {
  const framesIn = (channel: number): number[] =>
    plottedKeys(sheet, plot, channel)
      .filter(({ x, y }) => x >= left && x <= right && y >= top && y <= bottom)
      .map(({ frame }) => frame);
  return new Map(plot.channels.map((channel) => [channel, runsOfFrames(framesIn(channel))]));
}

/** With Alt, the key's other handle stays where it is. */
function handleTarget({ axis }: Sheet, plot: Plot, handle: PlottedHandle): PointerTarget {
  const move = (event: PointerEvent, dx: number, dy: number): void => {
    const frames = axis.frameAt(handle.x + dx) - handle.frame;
    const rise = (handle.key.y - handle.y - dy) / plot.pixelsPerCount(handle.channel);
    holdValues(plot);
    editActive('Move handle', (sequence) => setHandle(sequence, handle, { frames, rise }, event.altKey));
  };
  return {
    cursor: 'crosshair',
    press: (event) => startDrag(event, { cursor: 'crosshair', move }),
    menu: () => KEY_MENU,
  };
}

/** Holding Shift in mid-drag keeps to time or to value, whichever has moved more. */
function keyTarget(sheet: Sheet, plot: Plot, key: PlottedKey): PointerTarget {
  const keys = selectKeys([key.channel], key.frame);
  const moveFor = ({ shiftKey }: PointerEvent, dx: number, dy: number): KeyMove => {
    const isAcross = Math.abs(dx) > Math.abs(dy);
    holdValues(plot);
    return {
      frames: shiftKey && !isAcross ? 0 : framesDragged(sheet, key.frame, dx),
      rise: (channel) => (shiftKey && isAcross ? 0 : -dy / plot.pixelsPerCount(channel)),
    };
  };
  return {
    cursor: 'grab',
    press(event): void {
      const click = (): void => clickKeys(keys, key.selected, event);
      if (changesSelection(event)) {
        dragBox(key.x, key.y, event, (box) => keysInBox(sheet, plot, box), click);
      } else {
        if (!key.selected) select(keys);
        dragKeys(event, moveFor, click);
      }
    },
    doubleClick: () => runCommand('timeline.edit'),
    menu(): typeof KEY_MENU {
      if (!key.selected) select(keys);
      return KEY_MENU;
    },
  };
}

export function curveTarget(sheet: Sheet, x: number, y: number): PointerTarget {
  const { sequence, axis } = sheet;
  const plot = plotOf(sheet);
  const keys = plot.channels.flatMap((channel) => plottedKeys(sheet, plot, channel));
  const selectedLast = keys.toSorted((a, b) => Number(a.selected) - Number(b.selected));
  const point = nearest([...plottedHandles(sheet, plot, keys), ...selectedLast], x, y);
  if (point) return 'side' in point ? handleTarget(sheet, plot, point) : keyTarget(sheet, plot, point);
  return {
    press: (event) =>
      dragBox(
        x,
        y,
        event,
        (box) => keysInBox(sheet, plot, box),
        () => changesSelection(event) || select(NO_KEYS),
      ),
    doubleClick(): void {
      const onCurves = plot.channels.map((channel) => {
        const value = trackValue(sequence, channel, axis.frameAt(x));
        return { channel, x, y: plot.y(0) - value * plot.pixelsPerCount(channel) };
      });
      const curve = nearest(onCurves, x, y);
      seek(frameNear(sheet, x));
      if (curve) insertKeysAt(frameNear(sheet, x), [curve.channel]);
    },
    menu(): typeof BLANK_MENU {
      seek(frameNear(sheet, x));
      return BLANK_MENU;
    },
  };
}
