import type { Menu, MenuItem } from '@manikin/shared/host/host';
import type { Command } from '../../editor/command.ts';
import { findCommand, isEnabled, menus, runCommand, type Submenu } from '../../editor/commands/table.ts';
import { onEditorChange } from '../../editor/createStore.ts';
import { isDialogOpen } from '../../editor/dialogs.ts';
import type { Feature } from '../../editor/features.ts';
import { host } from '../../editor/host/host.ts';
import { isDragging } from '../../ui/drag.ts';
import { leaveField } from '../../ui/focus.ts';
import { IS_MAC, shortcutOf } from '../../ui/keys.ts';
import { isTyping, onTypingChange } from '../../ui/typing.ts';

/** In ms. Stores change in bursts, and the menus need only the last state. */
const UPDATE_DELAY = 120;
const MAX_ECHO_MS = 500;

function nativeItem(item: Command | Submenu): MenuItem {
  if ('commands' in item) return { kind: 'submenu', label: item.title, items: item.commands.map(nativeItem) };
  return {
    kind: 'command',
    id: item.id,
    label: item.title,
    // Typed text is confirmed before a command runs, which may be what enables it: Save all, or Undo.
    enabled: !isDialogOpen() && (isEnabled(item) || isTyping()),
    checked: item.checked?.(),
    accelerator: item.shortcuts?.[0]?.replace('Mod', 'CmdOrCtrl').replace(/\+$/, 'Plus'),
  };
}

function nativeMenus(): Menu[] {
  return menus().map(({ name, groups }) => ({
    label: name,
    items: groups.flatMap((group): MenuItem[] => [{ kind: 'separator' }, ...group.map(nativeItem)]).slice(1),
  }));
}

function feedNativeMenus(): void {
  let shown = '';
  let isScheduled = false;
  const update = (): void => {
    isScheduled = false;
    if (isDragging()) {
      schedule();
      return;
    }
    const wanted = nativeMenus();
    const description = JSON.stringify(wanted);
    if (description !== shown) void host.setMenus(wanted);
    shown = description;
  };
  const schedule = (): void => {
    if (!isScheduled) setTimeout(update, UPDATE_DELAY);
    isScheduled = true;
  };
  onEditorChange(schedule);
  onTypingChange(schedule);
  schedule();
}

/**
 * macOS offers the menu each key that the page leaves alone, such as a letter typed in a field, and Electron reports
 * that just as it does an item chosen with the arrow keys. Only the first comes right after the page saw the key.
 */
function watchForEchoes(): (id: string) => boolean {
  let last = { shortcut: '', time: -Infinity };
  const note = (event: KeyboardEvent): void => {
    last = { shortcut: shortcutOf(event), time: performance.now() };
  };
  window.addEventListener('keydown', note, true);
  return (id) => findCommand(id)?.shortcuts?.[0] === last.shortcut && performance.now() - last.time < MAX_ECHO_MS;
}

function answerNativeMenus(): void {
  const isEcho = IS_MAC ? watchForEchoes() : undefined;
  host.listen((event) => {
    if (event.kind !== 'command' || isDialogOpen() || isEcho?.(event.id)) return;
    // A field keeps the focus while a native menu is open.
    if (document.activeElement instanceof HTMLInputElement) leaveField(document.activeElement);
    void runCommand(event.id);
  });
}

export const feature: Feature = {
  start(): void {
    if (host.kind !== 'desktop') return;
    feedNativeMenus();
    answerNativeMenus();
  },
};
