import { extensionOf, withoutExtension } from '@manikin/shared/formats/common/fileRules';
import { safeFileStem } from '@manikin/shared/formats/export/fileNames';
import type { FileFilter } from '@manikin/shared/host/host';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Layout.tsx';
import { type DialogProps, openDialog } from '../dialogs.ts';

/** A save dialog for a browser that has none. A name with no known extension gets the suggested one's. Null if cancelled. */
export function askFileName(title: string, suggested: string, filters: readonly FileFilter[]): Promise<string | null> {
  const extensions = filters.flatMap((filter) => filter.extensions);
  const kinds = filters.map(({ name, extensions }) => `.${extensions[0]} for a ${name}`).join(', or ');

  function completed(typed: string): string {
    const named = extensions.includes(extensionOf(typed)) ? typed : typed + suggested.slice(suggested.lastIndexOf('.'));
    return safeFileStem(withoutExtension(named)) + named.slice(named.lastIndexOf('.'));
  }

  return new Promise((resolve) => {
    openDialog(({ onClose }: DialogProps): ReactNode => {
      const [typed, setTyped] = useState(suggested);
      const isEmpty = typed.trim() === '';
      const answer = (name: string | null): void => {
        onClose();
        resolve(name);
      };
      const accept = (): void => void (isEmpty || answer(completed(typed.trim())));
      const actions = (
        <>
          <Button onClick={() => answer(null)}>Cancel</Button>
          <Button variant="primary" disabled={isEmpty} onClick={accept}>
            Download
          </Button>
        </>
      );
      return (
        <Dialog title={title} onClose={() => answer(null)} onEnter={accept} actions={actions}>
          <Field label="File name">
            <input
              className="text-field"
              aria-label="File name"
              data-autofocus="true"
              spellCheck={false}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
              onFocus={({ target }) => target.setSelectionRange(0, withoutExtension(typed).length)}
            />
          </Field>
          <p className="muted">This browser saves by download. End the name in {kinds}.</p>
        </Dialog>
      );
    });
  });
}
