import { addSequences, removeSequence } from '@manikin/shared/edit/project';
import type { BvhOptions } from '@manikin/shared/formats/bvh/import';
import type { ImportedFile } from '@manikin/shared/formats/fileTypes';
import type { FileRef } from '@manikin/shared/host/host';
import { proxy, type Remote } from 'comlink';
import { lazy } from 'react';
import { fleetingStore } from '../../editor/createStore.ts';
import { openDialog } from '../../editor/dialogs.ts';
import { currentProject, edit } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { play } from '../../editor/playback.ts';
import { selectSequence } from '../../editor/selection.ts';
import { addOpened } from '../files/index.ts';
import { inWorker } from './inWorker.ts';
import type { Jobs } from './rigging.worker.ts';

/** A file that has just joined the project. Its sequences are as the project holds them. */
export interface ImportReport extends ImportedFile {
  readonly file: FileRef;
}

export const useImportReports = fleetingStore<{ reports: readonly ImportReport[] }>({ reports: [] });

const ImportDialog = lazy(() => import('./ImportDialog.tsx'));

async function readFile(importer: Remote<Jobs>, file: FileRef, options?: BvhOptions): Promise<ImportReport> {
  const { bytes } = await host.read(file.handle);
  const readSibling = proxy((path: string) => host.readSibling(file.handle, path));
  return { ...(await importer.importFile(bytes, file.name, readSibling, options)), file };
}

export async function importFiles(
  files: readonly FileRef[],
  fail: (file: FileRef, error: unknown) => void,
): Promise<void> {
  const read: ImportReport[] = [];
  await inWorker(async (importer) => {
    for (const file of files)
      await readFile(importer, file).then(
        (report) => read.push(report),
        (error) => fail(file, error),
      );
  });
  if (read.length === 0) return;
  const label = read.length === 1 ? `Import ${read[0].file.name}` : `Import ${read.length} files`;
  const added = [
    ...addOpened(
      label,
      read.flatMap(({ sequences }) => sequences),
    ),
  ];
  if (added.length === 0) return;
  const reports = read.map((report) => ({ ...report, sequences: added.splice(0, report.sequences.length) }));
  useImportReports.setState({ reports });
  play();
  openDialog(ImportDialog);
}

/** Reads a BVH file again with other units or another up axis, in place of what it gave before. */
export function reimport(old: ImportReport, options: BvhOptions): Promise<void> {
  return inWorker(async (importer) => {
    const report = await readFile(importer, old.file, options);
    if (!useImportReports.getState().reports.includes(old)) return;
    const replaced = edit(`Import ${old.file.name} again`, (project) =>
      addSequences(removeSequence(project, old.sequences[0].id), report.sequences),
    );
    if (!replaced) return;
    const sequences = currentProject().sequences.slice(-1);
    selectSequence(sequences[0].id);
    useImportReports.setState(({ reports }) => ({
      reports: reports.map((each) => (each === old ? { ...report, sequences } : each)),
    }));
  });
}
