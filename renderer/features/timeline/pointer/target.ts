import type { MenuEntry } from '../../../editor/commands/Menu.tsx';
import { isModDown } from '../../../ui/keys.ts';

/** What is under the pointer, and what can be done with it. */
export interface PointerTarget {
  readonly cursor?: string;
  /** The main button went down. */
  press(event: PointerEvent): void;
  doubleClick?(): void;
  /** Selects it for a context menu, and gives the menu. */
  menu?(): readonly MenuEntry[];
}

/** Shift adds to a selection, and Ctrl or Cmd takes from it. */
export function changesSelection(event: MouseEvent): boolean {
  return event.shiftKey || isModDown(event);
}
