import { Command as Cmdk } from 'cmdk';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DialogProps } from '../store/dialogs.ts';
import { currentProject } from '../store/document.ts';
import { selectSequence } from '../store/selection.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Shortcut } from '../ui/Tooltip.tsx';
import { MENUS } from './command.ts';
import { allCommands, isEnabled, runCommand } from './table.ts';
import './commands.css';

/** Every word typed must appear. Titles that start with the search come first, shortest first. */
function rank(_value: string, search: string, [title = '', ...others]: string[] = []): number {
  const wanted = search.trim().toLowerCase();
  const text = [title, ...others].join(' ').toLowerCase();
  if (!wanted.split(/\s+/).every((word) => text.includes(word))) return 0;
  return (text.startsWith(wanted) ? 0.5 : 0.1) + 0.4 / (1 + title.length);
}

export default function Palette({ onClose }: DialogProps): ReactNode {
  const commands = MENUS.flatMap((name) =>
    allCommands().filter(({ menu, id }) => menu === name && id !== 'help.palette'),
  );
  const choose = (act: () => unknown): void => {
    onClose();
    act();
  };
  return (
    <Dialog title="Find a command" onClose={onClose} width={540} bare>
      <Cmdk className="palette" label="Find a command" filter={rank} loop>
        <Cmdk.Input placeholder="Type a command or a sequence's name" />
        <Cmdk.List>
          <Cmdk.Empty>Nothing matches.</Cmdk.Empty>
          {commands.map((command) => (
            <Cmdk.Item
              key={command.id}
              value={command.id}
              keywords={[command.title, command.submenu ?? '', command.menu]}
              disabled={!isEnabled(command)}
              className="menu-item"
              onSelect={() => choose(() => runCommand(command.id))}
            >
              <span className="menu-icon">{command.checked?.() ? <Check /> : command.icon && <command.icon />}</span>
              {command.title}
              <span className="muted">{command.submenu ?? command.menu}</span>
              <Shortcut keys={command.shortcuts?.[0]} />
            </Cmdk.Item>
          ))}
          {currentProject().sequences.map(({ id, name }) => (
            <Cmdk.Item
              key={id}
              value={id}
              keywords={[name, 'go to']}
              className="menu-item"
              onSelect={() => choose(() => selectSequence(id))}
            >
              <span className="menu-icon" />
              <span className="truncate">{name}</span>
              <span className="muted">Go to sequence</span>
            </Cmdk.Item>
          ))}
        </Cmdk.List>
      </Cmdk>
    </Dialog>
  );
}
