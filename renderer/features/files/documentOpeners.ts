import { fileError } from '@manikin/shared/base/errors';
import { plural } from '@manikin/shared/base/text';
import { addSequences, type ProjectEdit, removeSequence } from '@manikin/shared/edit/project';
import { withoutExtension } from '@manikin/shared/formats/common/fileRules';
import { readRot } from '@manikin/shared/formats/rot/read';
import { sequenceFromRot } from '@manikin/shared/formats/rot/toSequence';
import type { FileRef } from '@manikin/shared/host/host';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { ask } from '../../editor/ask.tsx';
import { committedProject, replaceProject, useDocument } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';
import { addAndSelect, selectSequence } from '../../editor/selection.ts';
import { prepareCopy } from './autosave.ts';
import { type Bindings, type RotBinding, startBindings, withRotBinding } from './bindings.ts';
import { withProgress } from './FileProgress.tsx';
import { PROJECT_FILTER, ROT_FILTER } from './filters.ts';
import type { Opener } from './openers.ts';
import { confirmLeaving } from './save.ts';
import { bindings, changeBindings, inTurn, loadCodec, rotFileOf, unsaved, unsavedNames } from './state.ts';

export function startWorkspace(project: Project, state: Bindings): void {
  replaceProject(project);
  changeBindings(() => state);
  if (project.sequences.length > 0) selectSequence(project.sequences[0].id);
}

/** Whether all that is open is the sample that the editor starts with, and the user has not begun on it. */
function isAsLaunched(): boolean {
  const { past, future } = useDocument.getState().history;
  const { projectFile, rotFiles, savedProject } = bindings();
  // The sample project was asked for, so it stays: its clips may be meant for the character being opened.
  const isSampleProject = savedProject.sequences.length > 1;
  return !(
    past ||
    future ||
    isSampleProject ||
    projectFile ||
    rotFiles.size > 0 ||
    savedProject !== committedProject()
  );
}

/** The launch's sample makes way for the first files. */
export function addOpened(label: string, sequences: readonly Sequence[], before?: ProjectEdit): readonly Sequence[] {
  if (!isAsLaunched()) return addAndSelect(label, sequences, before);
  startWorkspace(addSequences(EMPTY_PROJECT, sequences), startBindings(EMPTY_PROJECT));
  return committedProject().sequences;
}

/** Takes out the samples that the user has only looked at, so that new work can have their names. */
export function withoutSamples(project: Project): Project {
  const { projectFile, savedProject, samples } = bindings();
  const launched = savedProject.sequences.length === 1 && savedProject.sequences[0].gait ? savedProject.sequences : [];
  const unused = projectFile ? [] : [...launched, ...samples].filter((sample) => project.sequences.includes(sample));
  return unused.reduce((rest, { id }) => removeSequence(rest, id), project);
}

async function openRotFiles(files: readonly FileRef[], fail: (file: FileRef, error: unknown) => void): Promise<void> {
  const bound = new Map(committedProject().sequences.map((each) => [rotFileOf(each.id)?.file.handle, each]));
  const opened: (RotBinding & { readonly saved: Sequence })[] = [];
  const openAlready: Sequence[] = [];
  for (const file of files) {
    try {
      const { bytes, version } = await host.read(file.handle);
      const earlier = bound.get(file.handle);
      if (earlier && rotFileOf(earlier.id)?.version === version) {
        openAlready.push(earlier);
        continue;
      }
      const rot = readRot(bytes, file.name);
      const saved = sequenceFromRot(rot, withoutExtension(file.name));
      opened.push({ file, version, dialect: rot.dialect, saved, name: saved.name, acceptedLosses: [] });
      if (earlier) notify(`${file.name} has changed on disk, so it is opened beside "${earlier.name}".`, 'warning');
    } catch (error) {
      fail(file, error);
    }
  }
  if (openAlready.length > 0) selectSequence(openAlready[0].id);
  if (opened.length === 0) return;
  const added = addOpened(
    `Open ${plural(opened.length, 'file')}`,
    opened.map(({ saved }) => saved),
  );
  changeBindings((start) =>
    added.reduce(
      (state, saved, index) => withRotBinding(state, saved, { ...opened[index], saved, name: saved.name }),
      start,
    ),
  );
}

async function confirmReverting({ name }: FileRef): Promise<boolean> {
  const answer = await ask({
    title: `Revert to the saved ${name}?`,
    message: 'It is open already. Reverting loses the changes to these:',
    details: unsavedNames(),
    choices: [
      { label: 'Revert', value: true, variant: 'danger' },
      { label: 'Cancel', value: false, variant: 'primary' },
    ],
  });
  return answer === true;
}

async function openProject(file: FileRef): Promise<void> {
  const { readProjectInSteps } = await loadCodec();
  const { bytes, version } = await host.read(file.handle);
  const current = bindings().projectFile;
  const isOpen = current?.file.handle === file.handle;
  if (isOpen && current.version === version && !current.isDownload && !unsaved().any) {
    notify(`${file.name} is open already.`);
    return;
  }
  // Read first: a bad file must not cost the user the open document, or a question about it.
  const project = await withProgress(`Opening ${file.name}`, readProjectInSteps(bytes, file.name));
  if (!project) return;
  if (!(await (isOpen && unsaved().any ? confirmReverting(file) : confirmLeaving()))) return;
  // The answer may have been to save over this very file, which is then open.
  const saved = bindings().projectFile;
  if (saved !== current && saved?.file.handle === file.handle) return;
  startWorkspace(project, startBindings(project, { file, version }));
  void prepareCopy();
}

export const ROT_OPENER: Opener = { ...ROT_FILTER, open: (files, fail) => inTurn(() => openRotFiles(files, fail)) };

export const PROJECT_OPENER: Opener = {
  ...PROJECT_FILTER,
  open: async ([first, ...others], fail) => {
    for (const file of others) fail(file, fileError(file.name, null, 'only one project can be open at a time.'));
    await inTurn(() => openProject(first)).catch((error) => fail(first, error));
  },
};
