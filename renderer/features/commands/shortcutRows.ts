import { MENUS } from '../../editor/command.ts';
import { allCommands } from '../../editor/commands/table.ts';

export interface ShortcutRow {
  readonly action: string;
  readonly shortcuts: readonly string[];
  /** The only panel in which they work. */
  readonly area?: string;
}

const MOUSE: readonly ShortcutRow[] = [
  { action: 'Orbit', shortcuts: ['Drag', 'Middle drag'] },
  { action: 'Pan', shortcuts: ['Right drag', 'Shift+drag'] },
  { action: 'Zoom', shortcuts: ['Wheel', 'Pinch'] },
  { action: 'Fine drag', shortcuts: ['Shift'] },
  { action: 'Snap a ring to 5°', shortcuts: ['Mod'] },
  { action: 'Cancel a drag', shortcuts: ['Esc'] },
  { action: 'Zoom the timeline', shortcuts: ['Mod+wheel'] },
  { action: 'Pan the timeline', shortcuts: ['Shift+wheel'] },
];

function commandRows(menu: string): ShortcutRow[] {
  return allCommands()
    .filter((command) => command.menu === menu && command.shortcuts?.length)
    .sort((a, b) => a.group - b.group)
    .map(({ title, area, shortcuts = [] }) => ({ action: title.replace('…', ''), shortcuts, area }));
}

/** Every shortcut by its menu, for the sheet in the editor and for docs/shortcuts.md. */
export function shortcutGroups(): { name: string; rows: readonly ShortcutRow[] }[] {
  return [...MENUS.map((name) => ({ name, rows: commandRows(name) })), { name: 'Mouse', rows: MOUSE }];
}
