import type { ReactNode } from 'react';
import { MENUS } from '../../editor/command.ts';
import { allCommands } from '../../editor/commands/table.ts';
import type { DialogProps } from '../../editor/dialogs.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Shortcut } from '../../ui/Tooltip.tsx';
import './commands.css';

type Row = readonly [action: string, shortcuts: readonly string[]];

const MOUSE: readonly Row[] = [
  ['Orbit', ['Drag', 'Middle drag']],
  ['Pan', ['Right drag', 'Shift+drag']],
  ['Zoom', ['Wheel', 'Pinch']],
  ['Fine drag', ['Shift']],
  ['Snap a ring to 5°', ['Mod']],
  ['Cancel a drag', ['Esc']],
  ['Zoom the timeline', ['Mod+wheel']],
  ['Pan the timeline', ['Shift+wheel']],
];

function commandRows(menu: string): Row[] {
  return allCommands()
    .filter((command) => command.menu === menu && command.shortcuts?.length)
    .sort((a, b) => a.group - b.group)
    .map(({ title, area, shortcuts = [] }) => [title.replace('…', '') + (area ? ` (${area})` : ''), shortcuts]);
}

export default function ShortcutSheet({ onClose }: DialogProps): ReactNode {
  const groups = [...MENUS.map((name) => ({ name, rows: commandRows(name) })), { name: 'Mouse', rows: MOUSE }];
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose} width={1040}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="shortcut-sheet" tabIndex={0}>
        {groups.map(({ name, rows }) => (
          <section key={name}>
            <h3>{name}</h3>
            {rows.map(([action, shortcuts]) => (
              <div key={action} className="row">
                <span className="grow">{action}</span>
                {shortcuts.map((keys) => (
                  <Shortcut key={keys} keys={keys} />
                ))}
              </div>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
