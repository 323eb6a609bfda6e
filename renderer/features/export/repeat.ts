import { InputError } from '@manikin/shared/base/errors';
import { OUTPUT_TYPES } from '@manikin/shared/formats/outputTypes';
import { chosenSequences, type ExportSettings } from '@manikin/shared/model/project/exportSettings';
import type { Project } from '@manikin/shared/model/project/project';
import { committedProject } from '../../editor/document.ts';
import { notify } from '../../editor/notices.ts';
import { writeExport } from './destination.ts';
import { exportInWorker } from './exportInWorker.ts';
import { useRepeat } from './RepeatProgress.tsx';

async function repeatOne(project: Project, settings: ExportSettings, signal: AbortSignal): Promise<void> {
  const skip = (cause: string): void => {
    notify(`Nothing was exported as ${OUTPUT_TYPES[settings.format].noun}. ${cause}`, 'warning');
  };
  if (chosenSequences(project.sequences, settings).length === 0) {
    return skip('The sequences chosen for it are gone: choose others in Export.');
  }
  try {
    useRepeat.setState({ fraction: 0 });
    const result = await exportInWorker(project, settings)(signal, (fraction) => {
      if (!signal.aborted) useRepeat.setState({ fraction });
    });
    if (signal.aborted || !(await writeExport(result, settings, 'as before'))) return;
    for (const note of result.notes) notify(note, 'warning');
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof InputError)) throw error;
    skip(error.message);
  }
}

/**
 * Exports every remembered format with no dialog. One that is refused, or whose place is not chosen, does not stop the
 * others. A second call cancels the first, so the files always get the newer work.
 */
export async function repeatExports(): Promise<void> {
  useRepeat.getState().running?.abort();
  const running = new AbortController();
  useRepeat.setState({ running });
  const project = committedProject();
  try {
    for (const settings of project.exports) {
      if (!running.signal.aborted) await repeatOne(project, settings, running.signal);
    }
  } finally {
    if (useRepeat.getState().running === running) useRepeat.setState({ running: null });
  }
}
