import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { GaitSettings } from '@manikin/shared/tools/gait/settings';
import { useEffect, useState } from 'react';
import { committedProject } from '../../editor/document.ts';
import { notifyFailure } from '../../editor/notices.ts';
import { solveGait } from '../feet/index.ts';

export interface GaitRequest {
  readonly rig: Rig;
  readonly settings: GaitSettings;
}

interface MadeGait {
  readonly request: GaitRequest;
  /** Absent if it could not be made. */
  readonly sequence?: Sequence;
}

/** The latest gait made. One is made at a time, so a drag skips the settings that it passes through meanwhile. */
export function useGait(request: GaitRequest): MadeGait | undefined {
  const [made, setMade] = useState<MadeGait>();
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    if (busy || made?.request === request) return;
    setBusy(true);
    const finish = (sequence?: Sequence): void => {
      setMade({ request, sequence });
      setBusy(false);
    };
    solveGait(request.rig, request.settings, committedProject().frameRate).then(finish, (error: unknown) => {
      notifyFailure(error);
      finish();
    });
  }, [request, made, busy]);
  return made;
}
