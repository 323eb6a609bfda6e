import type { ExportSettings } from '@manikin/shared/formats/export/settings';
import { committedProject } from '../../editor/document.ts';
import { notify } from '../../editor/notices.ts';
import { settingsToRepeat, writeExport } from './destination.ts';
import { exportInWorker } from './exportInWorker.ts';
import { useRepeat } from './RepeatProgress.tsx';

/** False if it was cancelled. */
async function repeatOne(settings: ExportSettings): Promise<boolean> {
  useRepeat.getState().running?.abort();
  const controller = new AbortController();
  const isCurrent = (): boolean => useRepeat.getState().running === controller;
  useRepeat.setState({ running: controller, fraction: 0 });
  try {
    const result = await exportInWorker(committedProject(), settings)(controller.signal, (fraction) => {
      if (isCurrent()) useRepeat.setState({ fraction });
    });
    useRepeat.setState({ running: null });
    if (!(await writeExport(result, settings, 'as before'))) return false;
    for (const note of result.notes) notify(note, 'warning');
    return true;
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    return false;
  } finally {
    if (isCurrent()) useRepeat.setState({ running: null });
  }
}

let lastRun: symbol | undefined;

/** Exports with no dialog. A second call cancels the first, so the files always get the newer work. */
export async function repeatExport(latest: ExportSettings): Promise<void> {
  const run = Symbol();
  lastRun = run;
  for (const settings of settingsToRepeat(latest)) {
    if (lastRun !== run || !(await repeatOne(settings))) return;
  }
}
