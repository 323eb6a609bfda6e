import { Menu as MenuIcon, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../editor/commands/CommandButton.tsx';
import { DropdownMenu, type MenuEntry } from '../editor/commands/Menu.tsx';
import { menus, runCommand } from '../editor/commands/table.ts';
import { useDocument } from '../editor/document.ts';
import { IconButton } from '../ui/Button.tsx';
import { Shortcut } from '../ui/Tooltip.tsx';

/** The native menus again, for browsers, which have none. */
function allMenus(): MenuEntry[] {
  return menus().map(({ name, groups }) => ({
    title: name,
    entries: groups
      .flatMap((group): MenuEntry[] => [
        '-',
        ...group.map((item) =>
          'id' in item ? item.id : { title: item.title, entries: item.commands.map(({ id }) => id) },
        ),
      ])
      .slice(1),
  }));
}

export function TopBar(): ReactNode {
  const lastEdit = useDocument((state) => state.history.past?.label);
  return (
    <header className="top-bar">
      <h1 className="visually-hidden">Manikin</h1>
      <div className="row">
        <DropdownMenu entries={allMenus}>
          <IconButton icon={MenuIcon} label="Menu" />
        </DropdownMenu>
        <CommandButton id="library.start" />
        <CommandButton id="file.open" />
        <CommandButton id="file.save" />
        <CommandButton id="edit.undo" />
        <CommandButton id="edit.redo" />
        <span className="muted truncate">{lastEdit}</span>
      </div>
      <button type="button" className="command-search" onClick={() => runCommand('help.palette')}>
        <Search aria-hidden />
        <span className="grow">Find a command</span>
        <Shortcut keys="Mod+K" />
      </button>
      <div className="row">
        <CommandButton id="help.shortcuts" />
        <CommandButton id="gait.new" label />
        <CommandButton id="export.open" label variant="primary" />
      </div>
    </header>
  );
}
