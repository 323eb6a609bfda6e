import { InputError, messageOf } from '@manikin/shared/base/errors';
import type { RecoveryCopy } from '@manikin/shared/host/host';
import { createQueue } from '@manikin/shared/host/queue';
import type { Project } from '@manikin/shared/model/project/project';
import { fleetingStore } from '../../editor/createStore.ts';
import { committedProject } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import { ask } from '../../ui/ask.tsx';
import { type Bindings, type RotBinding, rotBindingOf } from './bindings.ts';
import { startWorkspace } from './documentOpeners.ts';
import { lineageOf } from './lineage.ts';
import { confirmLeaving, unsavedNames } from './save.ts';
import { type NodeAddress, readSnapshot, SnapshotWriter } from './snapshot.ts';
import { bindings, unsaved } from './state.ts';

/** In ms from an edit to its copy. Later edits do not put it off. */
const DELAY = 1000;
/** In ms, after a copy could not be written. */
const RETRY_DELAY = 4000;
/** A copy holds the document as it is in memory, so raise this when the document's shape changes. */
const FORMAT = 1;

/** It includes what was last saved, so that just the same things are unsaved after recovery. */
interface KeptWork extends Omit<Bindings, 'rotFiles'> {
  readonly project: Project;
  /** For each of the project's sequences. */
  readonly rotFiles: readonly (RotBinding | null)[];
  readonly selected: string | null;
}

interface Index {
  readonly format: number;
  readonly root: NodeAddress;
  readonly unsavedNames: readonly string[];
}

/** Copies that earlier runs left, and that the user has neither recovered nor discarded. */
export const useRecoveryCopies = fleetingStore<{ copies: readonly RecoveryCopy[] }>({ copies: [] });

const writer = new SnapshotWriter();
const queue = createQueue();
let timer: ReturnType<typeof setTimeout> | undefined;
let hasCopy = false;
let isFailing = false;

async function writeCopy(): Promise<void> {
  const project = committedProject();
  const rotFiles = project.sequences.map((sequence) => rotBindingOf(bindings(), sequence) ?? null);
  const work: KeptWork = { ...bindings(), project, rotFiles, selected: activeSequence()?.id ?? null };
  const { root, added, parts } = writer.write(work);
  const index: Index = { format: FORMAT, root, unsavedNames: unsavedNames() };
  const handles = [work.projectFile, ...rotFiles].flatMap((bound) => bound?.file.handle ?? []);
  hasCopy = true;
  await host.updateRecovery({ added, parts, handles, index: JSON.stringify(index) });
}

async function removeCopy(): Promise<void> {
  writer.forget();
  if (hasCopy) await host.clearRecovery();
  hasCopy = false;
}

/** Brings the copy up to date, or removes it if nothing is unsaved. Gives whether that worked. */
function keepNow(): Promise<boolean> {
  clearTimeout(timer);
  timer = undefined;
  return queue(async () => {
    try {
      await (unsaved().any ? writeCopy() : removeCopy());
      isFailing = false;
    } catch (error) {
      if (!isFailing) notify(`Unsaved work cannot be kept for recovery, so save it soon. ${messageOf(error)}`, 'error');
      isFailing = true;
      writer.forget();
      timer ??= setTimeout(keepNow, RETRY_DELAY);
    }
    return !isFailing;
  });
}

/** Call this after each change to the document or its bindings. */
export function keepForRecovery(): void {
  if (unsaved().any) timer ??= setTimeout(keepNow, DELAY);
  else void keepNow();
}

/** For closing, once the user has saved or given up the changes. */
export function dropRecoveryCopy(): Promise<void> {
  clearTimeout(timer);
  return queue(removeCopy);
}

async function recover(copy: RecoveryCopy, index: Index): Promise<void> {
  if (index.format !== FORMAT) throw new InputError('Another version of Manikin kept that work, and can recover it.');
  let work: KeptWork;
  try {
    work = readSnapshot(index.root, await host.readRecovery(copy.id)) as KeptWork;
  } catch (error) {
    throw new InputError(`The work could not be recovered. ${messageOf(error)}`);
  }
  if (!(await confirmLeaving())) return;
  const { project, rotFiles, selected, ...rest } = work;
  const bound = rotFiles.flatMap((binding, at) =>
    binding ? [[lineageOf(project.sequences[at]), binding] as const] : [],
  );
  startWorkspace(project, { ...rest, rotFiles: new Map(bound) });
  if (selected !== null) selectSequence(selected);
  // The old copy goes only once this page has one of its own.
  if (await keepNow()) await host.discardRecovery(copy.id);
  notify('Your work is recovered. It is not saved yet.');
}

/** Offers earlier runs' copies, newest first, until one is recovered or put off. */
export async function offerRecovery(): Promise<void> {
  try {
    for (const copy of await host.recoveryCopies()) {
      const index: Index = JSON.parse(copy.index);
      const time = new Date(copy.time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
      const choice = await ask<'recover' | 'discard' | null>({
        title: 'Recover unsaved work?',
        message: `Manikin ended before these were saved. The last change was on ${time}.`,
        details: index.unsavedNames,
        choices: [
          { label: 'Discard', value: 'discard', variant: 'danger' },
          { label: 'Not now', value: null },
          { label: 'Recover', value: 'recover', variant: 'primary' },
        ],
      });
      if (choice === 'recover') await recover(copy, index);
      if (choice !== 'discard') return;
      await host.discardRecovery(copy.id);
    }
  } finally {
    useRecoveryCopies.setState({ copies: await host.recoveryCopies() });
  }
}
