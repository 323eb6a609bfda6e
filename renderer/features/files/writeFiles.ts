import { InputError } from '@manikin/shared/base/errors';
import { plural } from '@manikin/shared/base/text';
import { isRotRig } from '@manikin/shared/evaluate/manedit/fromSequence';
import { checkFileSize, withoutExtension } from '@manikin/shared/formats/common/fileRules';
import { writeRot } from '@manikin/shared/formats/rot/write';
import type { NamedBytes } from '@manikin/shared/host/host';
import { findSequence } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { ask } from '../../editor/ask.tsx';
import { committedProject, projectToStore, useDocument } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';
import { type BoundFile, withRotBinding } from './bindings.ts';
import { withProgress } from './FileProgress.tsx';
import { convertToRot } from './rotConversion.ts';
import { changeBindings, loadCodec, rotFileOf, unsaved } from './state.ts';

/** A file to write. It has a version if it is bound already, and none if a dialog has just given it. */
export type Destination = Pick<BoundFile, 'file'> & Partial<BoundFile>;

/** "elsewhere": the file could not or should not be written, and the user wants to choose another. */
export type Outcome = 'written' | 'elsewhere' | 'cancelled';

type Store = (bytes: Uint8Array) => Promise<BoundFile>;

const CANCEL = { label: 'Cancel', value: null };
const ELSEWHERE = { label: 'Save elsewhere…', value: 'elsewhere', variant: 'primary' } as const;
const ZIP_NAME = 'Manikin files.zip';

async function checkUnchanged({ file, version }: Destination): Promise<'write' | 'elsewhere' | null> {
  const onDisk = version && (await host.versionOnDisk(file.handle));
  if (!onDisk || onDisk === version) return 'write';
  return ask<'write' | 'elsewhere' | null>({
    title: `${file.name} has changed on disk`,
    message:
      'Another program changed it after it was opened or saved here. Overwriting keeps that version as a backup.',
    choices: [CANCEL, { label: 'Overwrite', value: 'write', variant: 'danger' }, ELSEWHERE],
  });
}

/** The name that a sequence had before any rename: it came from a file or a dialog, and the file's name may replace it. */
function firstName({ id, name }: Sequence): string {
  let first = name;
  for (let step = useDocument.getState().history.past; step; step = step.further) {
    const earlier = findSequence(step.state, id);
    if (!earlier) break;
    first = earlier.name;
  }
  return first;
}

/** The files of one command. Those that cannot be written in place leave together, when it ends. */
export class Saving {
  readonly #written: string[] = [];
  readonly #downloads: NamedBytes[] = [];
  /** Sequences that went to a `.ROT`. */
  readonly #sequences: Sequence[] = [];

  async #guarded(destination: Destination, write: (store: Store) => Promise<boolean>): Promise<Outcome> {
    const { file } = destination;
    try {
      const isDownload = (await host.downloads?.areNeededFor(file.handle)) ?? false;
      const choice = isDownload ? 'write' : await checkUnchanged(destination);
      if (choice !== 'write') return choice ?? 'cancelled';
      const store: Store = async (bytes) => {
        checkFileSize(file.name, bytes.length);
        const version = isDownload ? (destination.version ?? '') : await host.save(file.handle, bytes);
        if (isDownload) this.#downloads.push({ name: file.name, bytes });
        else this.#written.push(file.name);
        return { file, version, isDownload };
      };
      return (await write(store)) ? 'written' : 'cancelled';
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const choice = await ask({
        title: `${file.name} was not saved`,
        message: `${error.message} Your work is still open.`,
        choices: [CANCEL, ELSEWHERE],
      });
      return choice ?? 'cancelled';
    }
  }

  sequence(sequence: Sequence, destination: Destination): Promise<Outcome> {
    const fileName = destination.file.name;
    const previous = rotFileOf(sequence.id);
    return this.#guarded(destination, async (store) => {
      const { rot, losses } = await convertToRot(sequence);
      const bytes = writeRot(rot);
      if (losses.some((loss) => !previous?.acceptedLosses.includes(loss))) {
        const accepted = await ask({
          title: `${fileName} cannot hold all of "${sequence.name}"`,
          message: 'The sequence in the editor stays as it is. A .manikin project would keep everything.',
          details: losses,
          choices: [CANCEL, { label: 'Save as .ROT', value: true, variant: 'primary' }],
        });
        if (!accepted) return false;
      }
      const isNamedByFile = withoutExtension(fileName).toLowerCase() === sequence.name.toLowerCase();
      const name = isNamedByFile ? sequence.name : (previous?.name ?? firstName(sequence));
      const binding = { ...(await store(bytes)), dialect: rot.dialect, saved: sequence, name, acceptedLosses: losses };
      changeBindings((state) => {
        const bound = withRotBinding(state, sequence, binding);
        // A retargeted copy does not hold the original, which still needs a project.
        return isRotRig(sequence.rig) ? bound : withRotBinding(bound, sequence, null);
      });
      this.#sequences.push(sequence);
      if (previous?.dialect === 'G' || previous?.dialect === 'bare') {
        notify(`Saved ${fileName} in the H dialect. It was in the older ${previous.dialect} one.`, 'warning');
      }
      return true;
    });
  }

  project(destination: Destination): Promise<Outcome> {
    return this.#guarded(destination, async (store) => {
      const { writer } = await loadCodec();
      const project = committedProject();
      const bytes = await withProgress(`Saving ${destination.file.name}`, writer.file(projectToStore(project)));
      if (!bytes) return false;
      const projectFile = await store(bytes);
      changeBindings((state) => ({ ...state, projectFile, savedProject: project }));
      return true;
    });
  }

  /** Hands over the downloads, and says what is kept and what is not. */
  end(): void {
    const [written, downloads] = [this.#written, this.#downloads];
    if (written.length > 0) notify(`Saved ${written.length > 1 ? plural(written.length, 'file') : written[0]}.`);
    if (downloads.length > 0) {
      const name = host.downloads?.give(downloads, ZIP_NAME);
      const what = downloads.length > 1 ? `${plural(downloads.length, 'file')} as ${name}` : name;
      notify(`Downloaded ${what}. A recovery copy is kept too.`);
    }
    const partial = this.#sequences.filter((sequence) => unsaved().sequences.has(sequence));
    if (partial.length === 0) return;
    const what = partial.length > 1 ? `${plural(partial.length, 'sequence')} are` : `"${partial[0].name}" is`;
    notify(
      `${what} still unsaved: a .ROT holds no name, events or curves. Save all keeps the rest in a project.`,
      'warning',
    );
  }
}
