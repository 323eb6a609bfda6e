import type { ReactNode } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import './rigging.css';

interface ToolDialogProps extends DialogProps {
  readonly title: string;
  /** The main button's text. */
  readonly action: string;
  /** Why the tool cannot work with the present choices. */
  readonly refusal?: string;
  /** Absent while there is nothing to add. */
  readonly onApply: (() => unknown) | undefined;
  readonly children: ReactNode;
}

/** A tool's choices, beside a preview of what it would add to the project. */
export function ToolDialog({ title, action, refusal, onApply, onClose, children }: ToolDialogProps): ReactNode {
  const apply = (): void => {
    if (!onApply) return;
    onApply();
    onClose();
  };
  return (
    <Dialog
      beside
      title={title}
      width={340}
      onEnter={apply}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" autoFocus disabled={!onApply} onClick={apply}>
            {action}
          </Button>
        </>
      }
    >
      {children}
      {refusal && (
        <p className="rigging-warning" role="alert">
          {refusal}
        </p>
      )}
    </Dialog>
  );
}
