import type { MenuEntry } from '../../../editor/commands/Menu.tsx';
import { currentFrame } from '../../../editor/playback.ts';
import type { ItemRow } from '../model/items.ts';
import { addItem } from './items.ts';

function commands(...names: readonly string[]): string[] {
  return names.map((name) => (name === '-' ? name : `timeline.${name}`));
}

export const ADD_MENU = [
  'layers.add',
  'layers.addOverride',
  ...commands('-', 'addEvent', 'addMarker', '-', 'addFloatTrack', 'addDiscreteTrack'),
];
export const CURVE_MENU = commands('step', 'linear', 'smooth', 'bezier');
export const ITEM_MENU = commands('edit', 'delete');
export const TRACK_MENU = commands('renameTrack', 'deleteTrack');
export const ROW_MENU = commands('insertKey', 'selectRow', 'selectAtPlayhead');

export const KEY_MENU: readonly MenuEntry[] = [
  ...commands('edit'),
  { title: 'Curve', entries: CURVE_MENU },
  ...commands('-', 'cut', 'copy', 'duplicate', 'scale', 'delete', '-', 'playSelection'),
];

export const BLANK_MENU: readonly MenuEntry[] = [
  ...commands('insertKey', 'paste', 'pasteMirrored', '-', 'selectAll', 'selectAtPlayhead', 'showAll', '-'),
  { title: 'Add', entries: ADD_MENU },
];

export const RULER_MENU: readonly MenuEntry[] = [
  ...commands('insertFrame', 'duplicateFrame', 'deleteFrame', 'frameDuration', 'evenDurations', '-'),
  { title: 'Play range', entries: commands('rangeStart', 'rangeEnd', 'clearRange', '-', 'deleteRange') },
  { title: 'Add', entries: ADD_MENU },
  'tools.startHere',
];

export function itemRowMenu(row: ItemRow): MenuEntry[] {
  if (!row.spans) return commands('addEvent', 'addMarker');
  return [{ title: `Add ${row.spans.noun}`, run: () => addItem(row, currentFrame()) }, ...(row.spans.menu ?? [])];
}
