import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonVariant, IconButton } from '../../ui/Button.tsx';
import { Tooltip } from '../../ui/Tooltip.tsx';
import { useEditor } from '../createStore.ts';
import { findCommand, isEnabled, runCommand } from './table.ts';

interface CommandButtonProps {
  readonly id: string;
  /** Text to show: the command's title if true. Without it, the button is its icon alone. */
  readonly label?: string | true;
  readonly icon?: LucideIcon;
  readonly variant?: ButtonVariant;
}

export function CommandButton({ id, label, icon, variant }: CommandButtonProps): ReactNode {
  const command = findCommand(id);
  const enabled = useEditor(() => command !== undefined && isEnabled(command));
  const pressed = useEditor(() => command?.checked?.());
  if (!command) return null;
  const title = command.title.replace('…', '');
  const Icon = icon ?? command.icon;
  const shared = { disabled: !enabled, onClick: () => runCommand(id) };
  if (Icon && label === undefined) {
    return <IconButton icon={Icon} label={title} shortcut={command.shortcuts?.[0]} pressed={pressed} {...shared} />;
  }
  return (
    <Tooltip text={title} shortcut={command.shortcuts?.[0]}>
      <Button icon={Icon} variant={variant} aria-pressed={pressed} {...shared}>
        {typeof label === 'string' ? label : command.title}
      </Button>
    </Tooltip>
  );
}
