import type { LucideIcon } from 'lucide-react';

export const MENUS = ['File', 'Edit', 'Pose', 'Keys', 'Sequence', 'Play', 'View', 'Help'] as const;
export type MenuName = (typeof MENUS)[number];

/** A row of the one table that feeds the menus, the buttons, the palette, the shortcuts and their sheet. */
export interface Command {
  /** "folder.action". */
  readonly id: string;
  /** In sentence case, ending in "…" if it asks for more. */
  readonly title: string;
  readonly menu: MenuName;
  /** Commands with the same number stand together in their menu, lowest first. */
  readonly group: number;
  /** Puts it in a submenu of this name. */
  readonly submenu?: string;
  /** Such as "Mod+Shift+V", "Space", "Left" or "[". Mod is Ctrl, or Cmd on macOS. The first is the one shown. */
  readonly shortcuts?: readonly string[];
  /** Its shortcuts work only in this area, and there they win over those of commands with none. */
  readonly area?: string;
  /** Whether holding the key repeats it. */
  readonly repeats?: boolean;
  readonly icon?: LucideIcon;
  /** Called after every change to any store, so keep these two quick. */
  enabled?(): boolean;
  checked?(): boolean;
  run(): unknown;
}
