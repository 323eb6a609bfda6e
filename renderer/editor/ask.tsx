import type { ReactNode } from 'react';
import { Button, type ButtonVariant } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { type DialogProps, openDialog } from './dialogs.ts';

export interface Question<Answer> {
  readonly title: string;
  readonly message?: string;
  /** Shown as a list. */
  readonly details?: readonly string[];
  /** Left to right. The primary one answers Enter. */
  readonly choices: readonly { readonly label: string; readonly value: Answer; readonly variant?: ButtonVariant }[];
}

/** Gives the value of the button pressed, or null if the dialog was closed. */
export function ask<Answer>({ title, message, details = [], choices }: Question<Answer>): Promise<Answer | null> {
  return new Promise((resolve) => {
    openDialog(({ onClose }: DialogProps): ReactNode => {
      const answer = (value: Answer | null): void => {
        onClose();
        resolve(value);
      };
      const buttons = choices.map(({ label, value, variant }) => (
        <Button key={label} variant={variant} autoFocus={variant === 'primary'} onClick={() => answer(value)}>
          {label}
        </Button>
      ));
      return (
        <Dialog title={title} width={480} onClose={() => answer(null)} actions={buttons}>
          {message && <p className="selectable">{message}</p>}
          {details.length > 0 && (
            <ul className="details selectable">
              {[...details.entries()].map(([position, detail]) => (
                <li key={position}>{detail}</li>
              ))}
            </ul>
          )}
        </Dialog>
      );
    });
  });
}
