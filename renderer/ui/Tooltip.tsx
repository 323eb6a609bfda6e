import { Tooltip as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { shortcutLabel } from './keys.ts';

export function Shortcut({ keys }: { readonly keys?: string }): ReactNode {
  return keys && <kbd>{shortcutLabel(keys)}</kbd>;
}

interface TooltipProps {
  readonly text: string;
  readonly shortcut?: string;
  readonly children: ReactElement;
}

export function Tooltip({ text, shortcut, children }: TooltipProps): ReactNode {
  return (
    <Radix.Root disableHoverableContent>
      <Radix.Trigger asChild>{children}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="tooltip" sideOffset={6} collisionPadding={8}>
          {text}
          <Shortcut keys={shortcut} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
