import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { findCommand, isEnabled, runCommand } from '../editor/commands/table.ts';
import { useEditor } from '../editor/createStore.ts';
import { Tooltip } from './Tooltip.tsx';

export type ButtonVariant = 'normal' | 'primary' | 'quiet' | 'danger';

interface ButtonProps extends ComponentProps<'button'> {
  readonly icon?: LucideIcon;
  readonly variant?: ButtonVariant;
}

export function Button({ icon: Icon, variant = 'normal', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" {...rest} className={`button ${variant} ${rest.className ?? ''}`}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  /** Its tooltip and accessible name. */
  readonly label: string;
  readonly shortcut?: string;
  readonly pressed?: boolean;
}

export function IconButton({ label, shortcut, pressed, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip text={label} shortcut={shortcut}>
      <Button variant="quiet" className="icon" aria-label={label} aria-pressed={pressed} {...rest} />
    </Tooltip>
  );
}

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
