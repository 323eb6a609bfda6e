import type { ReactNode } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Shortcut } from '../../ui/Tooltip.tsx';
import { shortcutGroups } from './shortcutRows.ts';
import './commands.css';

export default function ShortcutSheet({ onClose }: DialogProps): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose} width={1040}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="shortcut-sheet" tabIndex={0}>
        {shortcutGroups().map(({ name, rows }) => (
          <section key={name}>
            <h3>{name}</h3>
            {rows.map(({ action, shortcuts, area }) => (
              <div key={`${action} ${area}`} className="row">
                <span className="grow">{area ? `${action} (${area})` : action}</span>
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
