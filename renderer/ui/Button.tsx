import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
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
