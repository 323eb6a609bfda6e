import { messageOf } from '@manikin/shared/base/errors';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { useEffect, useState } from 'react';
import { committedProject } from '../../editor/document.ts';
import { type GaitRequest, makeInBackground } from './making.ts';

interface Preview {
  readonly request: GaitRequest;
  readonly sequence?: Sequence;
  /** Why it could not be made. */
  readonly failure?: string;
}

/** The latest clip made. One is made at a time, so a drag skips the settings that it passes through meanwhile. */
export function usePreview(request: GaitRequest): Preview | undefined {
  const [made, setMade] = useState<Preview>();
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    if (busy || made?.request === request) return;
    setBusy(true);
    const finish = (result: Omit<Preview, 'request'>): void => {
      setMade({ request, ...result });
      setBusy(false);
    };
    makeInBackground(committedProject(), request).then(
      ([sequence]) => finish({ sequence }),
      (error: unknown) => finish({ failure: messageOf(error) }),
    );
  }, [request, made, busy]);
  return made;
}
