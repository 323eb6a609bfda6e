import type { Menu, MenuItem } from '@manikin/shared/host/host';
import type { Command } from '../../editor/commands/command.ts';
import { isEnabled, menus, runCommand, type Submenu } from '../../editor/commands/table.ts';
import { onEditorChange } from '../../editor/createStore.ts';
import { isDialogOpen } from '../../editor/dialogs.ts';
import type { Feature } from '../../editor/features.ts';
import { host } from '../../editor/host/host.ts';
import { isDragging } from '../../ui/drag.ts';

/** In ms. Stores change in bursts, and the menus need only the last state. */
const UPDATE_DELAY = 120;

function nativeItem(item: Command | Submenu): MenuItem {
  if ('commands' in item) return { kind: 'submenu', label: item.title, items: item.commands.map(nativeItem) };
  return {
    kind: 'command',
    id: item.id,
    label: item.title,
    enabled: !isDialogOpen() && isEnabled(item),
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
  schedule();

  host.listen((event) => {
    if (event.kind !== 'command' || isDialogOpen()) return;
    // A field keeps the focus while a native menu is open. Leaving it enters what was typed.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    void runCommand(event.id);
  });
}

export const feature: Feature = { start: host.kind === 'desktop' ? feedNativeMenus : undefined };
