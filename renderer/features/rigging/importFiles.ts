import { plural } from '@manikin/shared/base/text';
import { addSequences, removeSequence } from '@manikin/shared/edit/project';
import type { BvhOptions } from '@manikin/shared/formats/bvh/import';
import type { ImportedFile } from '@manikin/shared/formats/fileTypes';
import { describeGathering, type Gathered, waitingClips, withGathered } from '@manikin/shared/formats/gatherClips';
import type { FileRef } from '@manikin/shared/host/host';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { proxy, type Remote } from 'comlink';
import { lazy } from 'react';
import { fleetingStore } from '../../editor/createStore.ts';
import { openDialog } from '../../editor/dialogs.ts';
import { committedProject, currentProject, edit } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';
import { play } from '../../editor/playback.ts';
import { selectSequence } from '../../editor/selection.ts';
import { addOpened } from '../files/index.ts';
import { inWorker } from './inWorker.ts';
import type { Jobs } from './rigging.worker.ts';

interface ReadFile extends ImportedFile {
  readonly file: FileRef;
}

/** What has just joined the project on one rig. Its sequences are as the project holds them. */
export interface ImportReport extends ImportedFile {
  readonly rig: Rig;
  /** The one that gave the rig is first. */
  readonly files: readonly FileRef[];
}

export const useImportReports = fleetingStore<{ reports: readonly ImportReport[] }>({ reports: [] });

const ImportDialog = lazy(() => import('./ImportDialog.tsx'));

async function readFile(importer: Remote<Jobs>, file: FileRef, options?: BvhOptions): Promise<ReadFile> {
  const { bytes } = await host.read(file.handle);
  const readSibling = proxy((path: string) => host.readSibling(file.handle, path));
  return { ...(await importer.importFile(bytes, file.name, readSibling, options)), file };
}

function gather(importer: Remote<Jobs>, read: readonly ReadFile[], project: Project): Promise<Gathered> {
  return importer.gatherClips(
    read.map(({ sequences }) => sequences),
    project.rigs,
    waitingClips(project),
  );
}

/** A report for each rig. @param added The gathered files' sequences, as the project holds them. */
function reportsOf(read: readonly ReadFile[], gathered: Gathered, added: readonly Sequence[]): ImportReport[] {
  const left = [...added];
  const parts = read.map((each, at) => ({
    ...each,
    rig: gathered.rigs[at],
    match: gathered.matches[at],
    sequences: left.splice(0, gathered.files[at].length),
  }));
  return [...new Set(parts.map(({ rig }) => rig.id))].map((id) => {
    const own = parts.filter(({ rig }) => rig.id === id);
    const guests = own.flatMap(({ file, match }) => (match ? { name: file.name, match } : []));
    const [first] = own.toSorted((a, b) => Number(Boolean(a.match)) - Number(Boolean(b.match)));
    const earlier = gathered.rehomed.filter(({ rig }) => rig.id === id).length;
    return {
      rig: first.rig,
      files: [...new Set([first, ...own])].map(({ file }) => file),
      sequences: own.flatMap(({ sequences }) => sequences),
      errors: own.flatMap(({ errors, sequences }) => errors.slice(0, sequences.length)),
      warnings: [
        ...describeGathering(first.rig, guests),
        ...(earlier > 0 ? [`It takes ${plural(earlier, 'clip')} that the project had for its skeleton.`] : []),
        ...own.flatMap(({ file, warnings }) =>
          warnings.map((each) => (own.length > 1 ? `${file.name}: ${each}` : each)),
        ),
      ],
      // Clips that went onto a rig from elsewhere have that rig's units.
      options: first.match ? undefined : first.options,
    };
  });
}

export async function importFiles(
  files: readonly FileRef[],
  fail: (file: FileRef, error: unknown) => void,
): Promise<void> {
  const read: ReadFile[] = [];
  const gathered = await inWorker(async (importer) => {
    for (const file of files)
      await readFile(importer, file).then(
        (report) => read.push(report),
        (error) => fail(file, error),
      );
    // The user may edit meanwhile, and the answer holds only for the project that it was worked out for.
    for (;;) {
      const project = committedProject();
      const result = await gather(importer, read, project);
      if (project === committedProject()) return result;
    }
  });
  if (read.length === 0) return;
  const label = read.length === 1 ? `Import ${read[0].file.name}` : `Import ${read.length} files`;
  const prepare = (project: Project): Project => withGathered(project, gathered);
  const sequences = gathered.files.flat();
  const added = sequences.length > 0 ? addOpened(label, sequences, prepare) : [];
  // A character with no clips of its own may only take those that were waiting for it.
  if (sequences.length > 0 ? added.length === 0 : !edit(label, prepare)) return;
  if (sequences.length === 0) selectSequence(gathered.rehomed[0].id);
  const reports = reportsOf(read, gathered, added);
  const doubted = added.find(({ rig }) => rig.doubts);
  if (doubted) {
    // Rig set-up opens with its question, in place of the summary.
    for (const warning of reports.flatMap(({ warnings }) => warnings)) notify(warning);
    selectSequence(doubted.id);
    return;
  }
  useImportReports.setState({ reports });
  play();
  openDialog(ImportDialog);
}

/** Reads a skeleton's BVH files again with other units or another up axis, in place of what they gave before. */
export function reimport(old: ImportReport, options: BvhOptions): Promise<void> {
  return inWorker(async (importer) => {
    const read: ReadFile[] = [];
    for (const file of old.files) read.push(await readFile(importer, file, options));
    const gathered = await gather(importer, read, EMPTY_PROJECT);
    if (!useImportReports.getState().reports.includes(old)) return;
    const sequences = gathered.files.flat();
    const replaced = edit(`Import ${old.files[0].name} again`, (project) =>
      addSequences(
        old.sequences.reduce((rest, { id }) => removeSequence(rest, id), project),
        sequences,
      ),
    );
    if (!replaced) return;
    const added = currentProject().sequences.slice(-sequences.length);
    selectSequence(added[0].id);
    useImportReports.setState(({ reports }) => ({
      reports: reports.flatMap((each) => (each === old ? reportsOf(read, gathered, added) : each)),
    }));
  });
}
