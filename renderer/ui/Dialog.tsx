import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { createContext, type KeyboardEvent, type ReactNode, use } from 'react';
import { Button } from './Button.tsx';
import { returnFocusToKeyboardUsers } from './focus.ts';

/** What the app adds to a dialog, above its buttons. */
export const DialogFoot = createContext<ReactNode>(null);

interface DialogFrameProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
  /** Buttons along the foot, the main one last. The one with `autoFocus` answers Enter. */
  readonly actions?: ReactNode;
  /** Called on Enter, unless a button or a field has taken it. */
  readonly onEnter?: () => void;
  /** In px. */
  readonly width?: number;
  /** Stands at the right and dims nothing, so that the viewport and the timeline can show a live preview. */
  readonly beside?: boolean;
  /** With no heading or padding. */
  readonly bare?: boolean;
}

function focusFirstControl(event: Event): void {
  const content = event.currentTarget as HTMLElement;
  event.preventDefault();
  if (content.contains(document.activeElement)) return;
  (content.querySelector<HTMLElement>('[cmdk-input], [data-autofocus="true"]') ?? content).focus();
}

function takesEnter({ key, defaultPrevented, target }: KeyboardEvent): boolean {
  return key === 'Enter' && !defaultPrevented && !(target instanceof HTMLButtonElement);
}

export function Dialog({
  title,
  onClose,
  children,
  actions,
  onEnter,
  width = 420,
  beside,
  bare,
}: DialogFrameProps): ReactNode {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-backdrop" data-beside={beside}>
          <Radix.Content
            className="dialog"
            style={{ width }}
            aria-describedby={undefined}
            onKeyDown={(event) => takesEnter(event) && onEnter?.()}
            onOpenAutoFocus={focusFirstControl}
            onCloseAutoFocus={returnFocusToKeyboardUsers}
            onInteractOutside={(event) => actions && event.preventDefault()}
          >
            <Radix.Title className={bare ? 'visually-hidden' : 'dialog-title'}>{title}</Radix.Title>
            {bare ? children : <div className="dialog-body stack">{children}</div>}
            {use(DialogFoot)}
            {actions && <div className="dialog-actions">{actions}</div>}
            {!bare && (
              <Button variant="quiet" className="icon dialog-close" icon={X} aria-label="Close" onClick={onClose} />
            )}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
