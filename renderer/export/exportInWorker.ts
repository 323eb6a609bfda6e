import { InputError } from '@manikin/shared/errors';
import type { ExportResult } from '@manikin/shared/formats/export/exportProject';
import type { ExportSettings } from '@manikin/shared/formats/export/settings';
import { withoutExtension } from '@manikin/shared/host/fileRules';
import type { Project } from '@manikin/shared/project/project';
import { proxy, wrap } from 'comlink';
import { bindings } from '../files/state.ts';
import type { RunExport } from './export.worker.ts';
import type { Job } from './useJob.ts';

/** What the files that hold several sequences are called. */
export function baseNameOf(project: Project, settings: ExportSettings): string {
  const projectFile = bindings().projectFile?.file.name;
  const fallback = project.sequences.length === 1 ? project.sequences[0].name : 'Animations';
  return settings.baseName ?? (projectFile === undefined ? fallback : withoutExtension(projectFile));
}

/** Each run has a worker of its own, so cancelling it stops the work at once. */
export function exportInWorker(project: Project, settings: ExportSettings): Job<ExportResult> {
  return async (signal, onProgress) => {
    const worker = new Worker(new URL('./export.worker.ts', import.meta.url), { type: 'module' });
    const stopped = new Promise<never>((_, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      worker.addEventListener('error', () =>
        reject(new Error('The export stopped unexpectedly. Nothing was written.')),
      );
    });
    try {
      const run = wrap<RunExport>(worker);
      return await Promise.race([run(project, settings, baseNameOf(project, settings), proxy(onProgress)), stopped]);
    } catch (error) {
      // An error loses its class on the way out of a worker, but keeps its name.
      throw error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;
    } finally {
      worker.terminate();
    }
  };
}
