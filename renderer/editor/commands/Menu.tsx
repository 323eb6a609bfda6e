import { Check, ChevronRight, type LucideIcon } from 'lucide-react';
import { ContextMenu as RadixContext, DropdownMenu as RadixDropdown } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { returnFocusToKeyboardUsers } from '../../ui/focus.ts';
import { Shortcut } from '../../ui/Tooltip.tsx';
import { findCommand, isEnabled, runCommand } from './table.ts';

/** A command's id, "-" for a line, a submenu, or an action on one particular thing, such as a recent file. */
export type MenuEntry =
  | string
  | { readonly title: string; readonly entries: readonly MenuEntry[] }
  | { readonly title: string; readonly icon?: LucideIcon; run(): unknown };

interface MenuProps {
  /** A function is called when the menu opens. */
  readonly entries: readonly MenuEntry[] | (() => readonly MenuEntry[]);
  readonly children: ReactElement;
}

type Parts = typeof RadixContext | typeof RadixDropdown;

function Entry({ entry, parts: Menu }: { readonly entry: MenuEntry; readonly parts: Parts }): ReactNode {
  if (entry === '-') return <Menu.Separator className="menu-line" />;
  if (typeof entry !== 'string' && 'entries' in entry) {
    return (
      <Menu.Sub>
        <Menu.SubTrigger className="menu-item">
          <span className="menu-icon" />
          <span className="grow">{entry.title}</span>
          <ChevronRight aria-hidden />
        </Menu.SubTrigger>
        <Menu.Portal>
          <Menu.SubContent className="menu" collisionPadding={8}>
            <Entries entries={entry.entries} parts={Menu} />
          </Menu.SubContent>
        </Menu.Portal>
      </Menu.Sub>
    );
  }
  const command = typeof entry === 'string' ? findCommand(entry) : undefined;
  const action = typeof entry === 'string' ? command : entry;
  if (!action) return null;
  const Icon = command?.checked ? command.checked() && Check : action.icon;
  // The menu must let go of the focus first, or it would take it back from a field that the action opens.
  const onSelect = (): unknown => setTimeout(() => (command ? runCommand(command.id) : action.run()));
  return (
    <Menu.Item className="menu-item" disabled={command && !isEnabled(command)} onSelect={onSelect}>
      <span className="menu-icon">{Icon && <Icon aria-hidden />}</span>
      <span className="truncate">{action.title}</span>
      <Shortcut keys={command?.shortcuts?.[0]} />
    </Menu.Item>
  );
}

function Entries({ entries, parts }: Pick<MenuProps, 'entries'> & { readonly parts: Parts }): ReactNode {
  const list = typeof entries === 'function' ? entries() : entries;
  return [...list.entries()].map(([position, entry]) => <Entry key={position} entry={entry} parts={parts} />);
}

/** Opens on a right click, or the menu key, in its child. */
export function ContextMenu({ entries, children }: MenuProps): ReactNode {
  return (
    <RadixContext.Root modal={false}>
      <RadixContext.Trigger asChild>{children}</RadixContext.Trigger>
      <RadixContext.Portal>
        <RadixContext.Content className="menu" collisionPadding={8} onCloseAutoFocus={returnFocusToKeyboardUsers}>
          <Entries entries={entries} parts={RadixContext} />
        </RadixContext.Content>
      </RadixContext.Portal>
    </RadixContext.Root>
  );
}

/** Opens from its child, a button. */
export function DropdownMenu({ entries, children }: MenuProps): ReactNode {
  return (
    <RadixDropdown.Root modal={false}>
      <RadixDropdown.Trigger asChild>{children}</RadixDropdown.Trigger>
      <RadixDropdown.Portal>
        <RadixDropdown.Content
          className="menu"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={returnFocusToKeyboardUsers}
        >
          <Entries entries={entries} parts={RadixDropdown} />
        </RadixDropdown.Content>
      </RadixDropdown.Portal>
    </RadixDropdown.Root>
  );
}
