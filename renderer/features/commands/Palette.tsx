import { Command as Cmdk } from 'cmdk';
import { Check, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MENUS } from '../../editor/command.ts';
import { allCommands, isEnabled, runCommand } from '../../editor/commands/table.ts';
import type { DialogProps } from '../../editor/dialogs.ts';
import { currentProject } from '../../editor/document.ts';
import { selectSequence } from '../../editor/selection.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Shortcut } from '../../ui/Tooltip.tsx';
import './commands.css';

interface Entry {
  readonly id: string;
  readonly title: string;
  /** Where it is found otherwise. */
  readonly place: string;
  readonly enabled: boolean;
  readonly icon?: LucideIcon;
  readonly shortcut?: string;
  run(): unknown;
}

const MAX_SHOWN = 250;

function allEntries(): Entry[] {
  const commands = MENUS.flatMap((name) =>
    allCommands().filter(({ menu, id }) => menu === name && id !== 'help.palette'),
  );
  return [
    ...commands.map((command) => ({
      id: command.id,
      title: command.title,
      place: command.submenu ?? command.menu,
      enabled: isEnabled(command),
      icon: command.checked?.() ? Check : command.icon,
      shortcut: command.shortcuts?.[0],
      run: () => runCommand(command.id),
    })),
    ...currentProject().sequences.map(({ id, name }) => ({
      id,
      title: name,
      place: 'Go to sequence',
      enabled: true,
      run: () => selectSequence(id),
    })),
  ];
}

/** Every word typed must appear. What can be run comes first, then titles that start with the search or hold it. */
function found(entries: readonly Entry[], search: string): Entry[] {
  const wanted = search.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const rank = ({ title, enabled }: Entry): number => {
    const at = title.toLowerCase().indexOf(wanted);
    return (enabled ? 0 : 3) + (at < 0 ? 2 : Math.min(at, 1));
  };
  return entries
    .filter(({ title, place }) => words.every((word) => `${title} ${place}`.toLowerCase().includes(word)))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_SHOWN);
}

export default function Palette({ onClose }: DialogProps): ReactNode {
  const [entries] = useState(allEntries);
  const [search, setSearch] = useState('');
  return (
    <Dialog title="Find a command" onClose={onClose} width={540} bare>
      <Cmdk className="palette" label="Find a command" shouldFilter={false} loop>
        <Cmdk.Input placeholder="Type a command or a sequence's name" value={search} onValueChange={setSearch} />
        <Cmdk.List>
          <Cmdk.Empty>Nothing matches.</Cmdk.Empty>
          {found(entries, search).map(({ id, title, place, enabled, icon: Icon, shortcut, run }) => (
            <Cmdk.Item
              key={id}
              value={id}
              disabled={!enabled}
              className="menu-item"
              onSelect={() => {
                onClose();
                run();
              }}
            >
              <span className="menu-icon">{Icon && <Icon aria-hidden />}</span>
              <span className="truncate">{title}</span>
              <span className="muted">{place}</span>
              <Shortcut keys={shortcut} />
            </Cmdk.Item>
          ))}
        </Cmdk.List>
      </Cmdk>
    </Dialog>
  );
}
