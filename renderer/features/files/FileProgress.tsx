import type { Steps } from '@manikin/shared/base/steps';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { inSlices } from '../../editor/slices.ts';
import { Button } from '../../ui/Button.tsx';
import { Progress } from '../../ui/Layout.tsx';

/** In ms. Quicker work shows nothing. */
const SHOWN_AFTER = 300;
/** In ms, between changes of the bar. */
const UPDATE_GAP = 100;

interface Running {
  readonly label: string;
  readonly fraction: number;
  readonly controller: AbortController;
}

const useRunning = create<{ running: Running | null }>(() => ({ running: null }));

/** Reads or writes a project while the editor stays in use. Null if the user cancels. */
export async function withProgress<Result>(label: string, steps: Steps<Result>): Promise<Result | null> {
  const controller = new AbortController();
  let due = performance.now() + SHOWN_AFTER;
  const show = (fraction: number): void => {
    if (performance.now() < due) return;
    due = performance.now() + UPDATE_GAP;
    useRunning.setState({ running: { label, fraction, controller } });
  };
  try {
    return await inSlices(steps, controller.signal, show);
  } catch (error) {
    if (controller.signal.aborted) return null;
    throw error;
  } finally {
    useRunning.setState({ running: null });
  }
}

export function FileProgress(): ReactNode {
  const { running } = useRunning();
  if (!running) return null;
  return (
    <div className="chip text file-progress">
      <span className="truncate">{running.label}</span>
      <Progress label={running.label} fraction={running.fraction} />
      <Button onClick={() => running.controller.abort()}>Cancel</Button>
    </div>
  );
}
