import { withoutExtension } from '@manikin/shared/formats/common/fileRules';
import type { ExportResult } from '@manikin/shared/formats/exportProject';
import { type ExportSettings, isEngine } from '@manikin/shared/model/project/exportSettings';
import type { Project } from '@manikin/shared/model/project/project';
import { proxy } from 'comlink';
import type { Job } from '../../editor/jobs/useJob.ts';
import { inOwnWorker } from '../../editor/worker.ts';
import { bindings } from '../files/index.ts';
import type { RunExport } from './export.worker.ts';

/** What the files that hold several sequences are called. */
export function baseNameOf(project: Project, settings: ExportSettings): string {
  const projectFile = bindings().projectFile?.file.name;
  const [first, ...others] = project.sequences;
  const isCharacter = isEngine(settings.format) && others.every(({ rig }) => rig === first.rig);
  const fallback = first && others.length === 0 ? first.name : first && isCharacter ? first.rig.name : 'Animations';
  return settings.baseName ?? (projectFile === undefined ? fallback : withoutExtension(projectFile));
}

/** Each run has a worker of its own, so cancelling it stops the work at once. */
export function exportInWorker(project: Project, settings: ExportSettings): Job<ExportResult> {
  return (signal, onProgress) =>
    inOwnWorker<RunExport, ExportResult>(
      new Worker(new URL('./export.worker.ts', import.meta.url), { type: 'module' }),
      (run) => run(project, settings, baseNameOf(project, settings), proxy(onProgress)),
      signal,
    );
}
