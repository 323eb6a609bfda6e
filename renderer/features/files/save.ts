import { InputError } from '@manikin/shared/base/errors';
import { plural } from '@manikin/shared/base/text';
import { isRotRig } from '@manikin/shared/evaluate/manedit/fromSequence';
import { safeFileStem } from '@manikin/shared/formats/export/fileNames';
import { formatOf } from '@manikin/shared/formats/fileTypes';
import { writeRot } from '@manikin/shared/formats/rot/write';
import type { FileFilter, FileRef } from '@manikin/shared/host/host';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { committedProject, projectToStore } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';
import { activeSequence } from '../../editor/selection.ts';
import { setPoseSource, usePoseSource } from '../../editor/stage.ts';
import { ask } from '../../ui/ask.tsx';
import { type BoundFile, rotBindingOf, withRotBinding } from './bindings.ts';
import { PROJECT_FILTER, ROT_FILTER } from './filters.ts';
import { convertToRot } from './rotConversion.ts';
import { bindings, changeBindings, committedSequence, refreshRecents, unsaved } from './state.ts';

// Each function here gives false if the user cancelled, or gave up after a failure. Call them through `inTurn`.

/** A file to write. It has a version if it is bound already, and none if a dialog has just given it. */
type Destination = Pick<BoundFile, 'file'> & Partial<BoundFile>;
type Choice = 'write' | 'elsewhere' | null;

const CANCEL = { label: 'Cancel', value: null };

async function checkUnchanged({ file, version }: Destination): Promise<Choice> {
  const onDisk = version && (await host.versionOnDisk(file.handle));
  if (!onDisk || onDisk === version) return 'write';
  return ask<Choice>({
    title: `${file.name} has changed on disk`,
    message:
      'Another program changed it after it was opened or saved here. Overwriting keeps that version as a backup.',
    choices: [
      CANCEL,
      { label: 'Overwrite', value: 'write', variant: 'danger' },
      { label: 'Save elsewhere…', value: 'elsewhere', variant: 'primary' },
    ],
  });
}

/** Runs `write` unless the file has changed on disk. If it has, or if writing fails, the user may save elsewhere. */
async function guarded(
  destination: Destination,
  write: () => Promise<boolean>,
  elsewhere: () => Promise<boolean>,
): Promise<boolean> {
  let choice: Choice;
  try {
    choice = await checkUnchanged(destination);
    if (choice === 'write') return await write();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    choice = await ask<Choice>({
      title: `${destination.file.name} was not saved`,
      message: `${error.message} Your work is still open.`,
      choices: [CANCEL, { label: 'Save elsewhere…', value: 'elsewhere', variant: 'primary' }],
    });
  }
  return choice === 'elsewhere' && elsewhere();
}

function writeSequence(sequence: Sequence, destination: Destination): Promise<boolean> {
  const { file } = destination;
  const previous = rotBindingOf(bindings(), sequence);
  const write = async (): Promise<boolean> => {
    const { rot, losses } = await convertToRot(sequence);
    const bytes = writeRot(rot);
    if (losses.some((loss) => !previous?.acceptedLosses.includes(loss))) {
      const accepted = await ask({
        title: `${file.name} cannot hold all of "${sequence.name}"`,
        message: 'The sequence in the editor stays as it is. A .manikin project would keep everything.',
        details: losses,
        choices: [CANCEL, { label: 'Save as .ROT', value: true, variant: 'primary' }],
      });
      if (!accepted) return false;
    }
    const version = await host.save(file.handle, bytes);
    const binding = { file, version, dialect: rot.dialect, saved: sequence, acceptedLosses: losses };
    changeBindings((state) => {
      const bound = withRotBinding(state, sequence, binding);
      // A retargeted copy does not hold the original, which still needs a project.
      return isRotRig(sequence.rig) ? bound : withRotBinding(bound, sequence, null);
    });
    const wasOlder = previous?.dialect === 'G' || previous?.dialect === 'bare';
    if (wasOlder)
      notify(`Saved ${file.name} in the H dialect. It was in the older ${previous.dialect} one.`, 'warning');
    else notify(`Saved ${file.name}.`);
    return true;
  };
  return guarded(destination, write, () => saveSequenceAs(sequence));
}

function writeProjectFile(destination: Destination): Promise<boolean> {
  const { file } = destination;
  const write = async (): Promise<boolean> => {
    const { writeProject } = await import('@manikin/shared/formats/project/write');
    const project = committedProject();
    const version = await host.save(file.handle, writeProject(projectToStore(project)));
    changeBindings((state) => ({ ...state, projectFile: { file, version }, savedProject: project }));
    notify(`Saved ${file.name}.`);
    return true;
  };
  return guarded(destination, write, saveProjectAs);
}

function active(): Sequence | undefined {
  return committedSequence(activeSequence()?.id);
}

function projectName(): string {
  return bindings().projectFile?.file.name ?? `${safeFileStem(active()?.name ?? 'Untitled')}.manikin`;
}

function rotName(sequence: Sequence): string {
  return rotBindingOf(bindings(), sequence)?.file.name ?? `${safeFileStem(sequence.name)}.ROT`;
}

async function saveToChosen(
  title: string,
  name: string,
  filters: readonly FileFilter[],
  write: (file: FileRef) => Promise<boolean>,
): Promise<boolean> {
  const file = await host.pickSaveFile(title, name, filters);
  if (!file || !(await write(file))) return false;
  await refreshRecents([file.handle]);
  return true;
}

export function saveProjectAs(): Promise<boolean> {
  return saveToChosen('Save project', projectName(), [PROJECT_FILTER], (file) => writeProjectFile({ file }));
}

export async function saveSequenceAs(sequence = active()): Promise<boolean> {
  if (!sequence) return false;
  return saveToChosen('Save sequence', rotName(sequence), [ROT_FILTER], (file) => writeSequence(sequence, { file }));
}

/** Gives the active sequence a new home: a `.ROT` file or the project's, by the name chosen. */
export function saveAs(): Promise<boolean> {
  const sequence = active();
  if (!sequence) return saveProjectAs();
  const write = async (file: FileRef): Promise<boolean> => {
    if (formatOf(file.name) === 'rot') return writeSequence(sequence, { file });
    if (!(await writeProjectFile({ file }))) return false;
    changeBindings((state) => withRotBinding(state, sequence, null));
    return true;
  };
  return rotBindingOf(bindings(), sequence)
    ? saveToChosen('Save as', rotName(sequence), [ROT_FILTER, PROJECT_FILTER], write)
    : saveToChosen('Save as', projectName(), [PROJECT_FILTER, ROT_FILTER], write);
}

/** Saves the active sequence wherever it is kept: in its own file, the project's, or both. */
export async function save(): Promise<boolean> {
  const sequence = active();
  const binding = sequence && rotBindingOf(bindings(), sequence);
  const { projectFile } = bindings();
  if (!binding) return projectFile ? writeProjectFile(projectFile) : saveAs();
  if (projectFile && unsaved().project && !(await writeProjectFile(projectFile))) return false;
  return writeSequence(sequence, binding);
}

/** Writes only what is unsaved. It stops at the first file that the user gives up on. */
export async function saveAll(): Promise<boolean> {
  let count = 0;
  for (const sequence of unsaved().sequences) {
    const binding = rotBindingOf(bindings(), sequence);
    if (binding && !(await writeSequence(sequence, binding))) return false;
    if (binding) count++;
  }
  if (unsaved().project) {
    const { projectFile } = bindings();
    if (!(await (projectFile ? writeProjectFile(projectFile) : saveProjectAs()))) return false;
    count++;
  }
  if (count > 1) notify(`Saved ${plural(count, 'file')}.`);
  return true;
}

/** What is unsaved, a name each. */
export function unsavedNames(): string[] {
  const { sequences } = unsaved();
  const names = sequences.map((sequence) => rotBindingOf(bindings(), sequence)?.file.name ?? sequence.name);
  const { projectFile } = bindings();
  if (unsaved().project && projectFile) return [projectFile.file.name, ...names];
  return names.length > 0 || !unsaved().project ? names : ['Transitions and poses'];
}

/** Whether the document may be put away: it is saved, or the user has chosen to lose the changes. */
export async function confirmLeaving(): Promise<boolean> {
  // A recording joins the document as it stops.
  if (usePoseSource.getState().source?.holdsWork?.()) setPoseSource(null);
  while (unsaved().any) {
    const choice = await ask<'save' | 'discard' | null>({
      title: 'Save your changes?',
      message: 'These have changes that are not saved:',
      details: unsavedNames(),
      choices: [
        { label: "Don't save", value: 'discard', variant: 'danger' },
        CANCEL,
        { label: 'Save', value: 'save', variant: 'primary' },
      ],
    });
    if (choice !== 'save') return choice === 'discard';
    if (!(await saveAll())) return false;
  }
  return true;
}
