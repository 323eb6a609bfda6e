import type { ReactNode } from 'react';
import { fleetingStore } from '../../editor/createStore.ts';
import { Button } from '../../ui/Button.tsx';
import { Progress } from '../../ui/Layout.tsx';
import './export.css';

/** The export that is running with no dialog. */
export const useRepeat = fleetingStore<{ running: AbortController | null; fraction: number }>({
  running: null,
  fraction: 0,
});

export function RepeatProgress(): ReactNode {
  const { running, fraction } = useRepeat();
  if (!running) return null;
  return (
    <div className="chip text export-progress">
      Exporting
      <Progress label="Exporting" fraction={fraction} />
      <Button aria-label="Cancel the export" onClick={() => running.abort()}>
        Cancel
      </Button>
    </div>
  );
}
