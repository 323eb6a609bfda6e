import { type ReactNode, Suspense, useDeferredValue, useEffect } from 'react';
import { closeDialog, type OpenDialog, useDialogs } from '../editor/dialogs.ts';
import { notifyFailure } from '../editor/notices.ts';
import { DialogFoot } from '../ui/Dialog.tsx';
import { bufferKeys, replayKeys } from '../ui/typeAhead.ts';
import { Boundary } from './Boundary.tsx';
import { DialogNotices } from './Notices.tsx';

/** Stands in for a dialog whose code is on its way. Clicks go nowhere, and keys wait for the dialog. */
function Loading(): ReactNode {
  useEffect(() => {
    bufferKeys();
    return replayKeys;
  }, []);
  return <div className="dialog-backdrop" data-beside aria-busy />;
}

function ShownDialog({ id, Component }: OpenDialog): ReactNode {
  // A deferred render waits for lazy code without a Suspense fallback, which React would keep up for 300 ms.
  const isDue = useDeferredValue(true, typeof Component === 'function');
  return (
    <DialogFoot value={<DialogNotices id={id} />}>
      <Suspense fallback={<Loading />}>{isDue ? <Component onClose={() => closeDialog(id)} /> : <Loading />}</Suspense>
    </DialogFoot>
  );
}

export function Dialogs(): ReactNode {
  return useDialogs((state) => state.open).map((dialog) => {
    const onFault = (error: unknown): void => {
      closeDialog(dialog.id);
      notifyFailure(error);
    };
    return (
      <Boundary key={dialog.id} onFault={onFault}>
        <ShownDialog {...dialog} />
      </Boundary>
    );
  });
}
