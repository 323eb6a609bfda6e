import { type ExportResult, exportProject } from '@manikin/shared/formats/exportProject';
import type { ExportSettings } from '@manikin/shared/model/project/exportSettings';
import type { Project } from '@manikin/shared/model/project/project';
import { expose } from '../../editor/workerSide.ts';

/** Progress is sent only when it has grown by this much. */
const PROGRESS_STEP = 0.01;

function runExport(
  project: Project,
  settings: ExportSettings,
  baseName: string,
  report: (fraction: number) => void,
): Promise<ExportResult> {
  let reported = 0;
  const onProgress = (fraction: number): void => {
    if (fraction < reported + PROGRESS_STEP) return;
    reported = fraction;
    report(fraction);
  };
  return exportProject(project, settings, { baseName, onProgress });
}

export type RunExport = typeof runExport;

expose(runExport);
