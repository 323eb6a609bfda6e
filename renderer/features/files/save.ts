import { safeFileStem } from '@manikin/shared/formats/export/fileNames';
import { formatOf } from '@manikin/shared/formats/fileTypes';
import type { FileFilter, FileRef } from '@manikin/shared/host/host';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { ask } from '../../editor/ask.tsx';
import { host } from '../../editor/host/host.ts';
import { poseSource, setPoseSource } from '../../editor/playback.ts';
import { activeSequence } from '../../editor/selection.ts';
import { withRotBinding } from './bindings.ts';
import { PROJECT_FILTER, ROT_FILTER } from './filters.ts';
import {
  bindings,
  changeBindings,
  committedSequence,
  refreshRecents,
  rotFileOf,
  unsaved,
  unsavedNames,
} from './state.ts';
import { type Destination, Saving } from './writeFiles.ts';

// Each function here gives false if the user cancelled, or gave up after a failure. Call them through `inTurn`.

async function saving(work: (files: Saving) => Promise<boolean>): Promise<boolean> {
  const files = new Saving();
  try {
    return await work(files);
  } finally {
    files.end();
  }
}

function active(): Sequence | undefined {
  return committedSequence(activeSequence()?.id);
}

function projectName(): string {
  return bindings().projectFile?.file.name ?? `${safeFileStem(active()?.name ?? 'Untitled')}.manikin`;
}

/** Its file's name, unless the sequence has been renamed. */
function rotName({ id, name }: Sequence): string {
  const binding = rotFileOf(id);
  return binding?.name === name ? binding.file.name : `${safeFileStem(name)}.ROT`;
}

async function toChosen(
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

/** With no destination, it asks for one. */
async function writeProject(files: Saving, destination: Destination | null): Promise<boolean> {
  const outcome = destination ? await files.project(destination) : 'elsewhere';
  if (outcome !== 'elsewhere') return outcome === 'written';
  return toChosen('Save project', projectName(), [PROJECT_FILTER], (file) => writeProject(files, { file }));
}

/** With no destination, it asks for one. */
async function writeSequence(files: Saving, sequence: Sequence, destination?: Destination): Promise<boolean> {
  const outcome = destination ? await files.sequence(sequence, destination) : 'elsewhere';
  if (outcome !== 'elsewhere') return outcome === 'written';
  return toChosen('Save sequence', rotName(sequence), [ROT_FILTER], (file) => writeSequence(files, sequence, { file }));
}

export function saveProjectAs(): Promise<boolean> {
  return saving((files) => writeProject(files, null));
}

export async function saveSequenceAs(): Promise<boolean> {
  const sequence = active();
  return sequence !== undefined && saving((files) => writeSequence(files, sequence));
}

/** Gives the active sequence a new home: a `.ROT` file or the project's, by the name chosen. */
export function saveAs(): Promise<boolean> {
  const sequence = active();
  if (!sequence) return saveProjectAs();
  return saving((files) => {
    const write = async (file: FileRef): Promise<boolean> => {
      if (formatOf(file.name) === 'rot') return writeSequence(files, sequence, { file });
      if (!(await writeProject(files, { file }))) return false;
      changeBindings((state) => withRotBinding(state, sequence, null));
      return true;
    };
    return rotFileOf(sequence.id)
      ? toChosen('Save as', rotName(sequence), [ROT_FILTER, PROJECT_FILTER], write)
      : toChosen('Save as', projectName(), [PROJECT_FILTER, ROT_FILTER], write);
  });
}

/** Saves the active sequence wherever it is kept: in its own file, the project's, or both. */
export function save(): Promise<boolean> {
  const sequence = active();
  const binding = sequence && rotFileOf(sequence.id);
  const { projectFile } = bindings();
  if (!binding) return projectFile ? saving((files) => writeProject(files, projectFile)) : saveAs();
  return saving(async (files) => {
    if (projectFile && unsaved().project && !(await writeProject(files, projectFile))) return false;
    return writeSequence(files, sequence, binding);
  });
}

/** Writes only what has changed. It stops at the first file that the user gives up on. */
export function saveAll(): Promise<boolean> {
  return saving(async (files) => {
    for (const sequence of unsaved().behind) {
      if (!(await writeSequence(files, sequence, rotFileOf(sequence.id)))) return false;
    }
    return !unsaved().project || writeProject(files, bindings().projectFile);
  });
}

/** Whether the document may be put away: it is saved, or the user has chosen to lose the changes. */
export async function confirmLeaving(): Promise<boolean> {
  // A recording joins the document as it stops.
  if (poseSource()?.holdsWork?.()) setPoseSource(null);
  while (unsaved().any) {
    const choice = await ask<'save' | 'discard' | null>({
      title: 'Save your changes?',
      message: 'These have changes that are not saved:',
      details: unsavedNames(),
      choices: [
        { label: "Don't save", value: 'discard', variant: 'danger' },
        { label: 'Cancel', value: null },
        { label: 'Save', value: 'save', variant: 'primary' },
      ],
    });
    if (choice !== 'save') return choice === 'discard';
    if (!(await saveAll())) return false;
  }
  return true;
}
