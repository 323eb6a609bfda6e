import type { RecentFile } from '@manikin/shared/host/host';
import { createQueue, type Queue } from '@manikin/shared/host/queue';
import { EMPTY_PROJECT, findSequence, type Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { fleetingStore } from '../../editor/createStore.ts';
import { committedProject, useDocument } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { type Bindings, findUnsaved, namesOf, type RotBinding, startBindings, type Unsaved } from './bindings.ts';

export const useFiles = fleetingStore<{ bindings: Bindings; recents: readonly RecentFile[] }>({
  bindings: startBindings(EMPTY_PROJECT),
  recents: [],
});

/** Opening, saving and their questions take turns, so that none acts on a document that another is replacing. */
export const inTurn: Queue = createQueue();

export type Codec = typeof import('./codec.ts');

let codec: Codec | undefined;

export async function loadCodec(): Promise<Codec> {
  codec ??= await import('./codec.ts');
  return codec;
}

/** For when there is no time to wait. */
export function loadedCodec(): Codec | undefined {
  return codec;
}

let followed = useDocument.getState().generation;

/** A new document begins as saved, and with no files. */
function followGeneration(): void {
  const { history, generation } = useDocument.getState();
  if (generation === followed) return;
  followed = generation;
  useFiles.setState({ bindings: startBindings(history.present) });
}

useDocument.subscribe(followGeneration);

export function bindings(): Bindings {
  // Another subscriber may ask about a new document before this module has heard of it.
  followGeneration();
  return useFiles.getState().bindings;
}

export function changeBindings(change: (bindings: Bindings) => Bindings): void {
  useFiles.setState({ bindings: change(bindings()) });
}

let latest: { project: Project; state: Bindings; unsaved: Unsaved } | undefined;

/** The same object until the document or its bindings change. */
export function unsaved(): Unsaved {
  const [project, state] = [committedProject(), bindings()];
  if (latest?.project !== project || latest.state !== state)
    latest = { project, state, unsaved: findUnsaved(project, state) };
  return latest.unsaved;
}

/** The sequence as it would be saved, without any drag in progress. */
export function committedSequence(id: string | undefined): Sequence | undefined {
  return findSequence(committedProject(), id ?? null);
}

/** A sequence's own `.ROT` file, if it has one. The object stays the same until the file is saved again. */
export function rotFileOf(id: string): RotBinding | undefined {
  return bindings().rotFiles.get(id);
}

export function isUnsaved(sequence: Sequence): boolean {
  return unsaved().sequences.has(sequence);
}

/** What is unsaved, a name each. */
export function unsavedNames(): string[] {
  return namesOf(unsaved(), bindings());
}

/** Says that these sequences, as the project holds them, are samples, which need no saving until they are edited. */
export function markAsSamples(sequences: readonly Sequence[]): void {
  changeBindings((state) => ({ ...state, samples: [...state.samples, ...sequences] }));
}

/** Puts these first in the list of recent files, and reads the list again. */
export async function refreshRecents(handles: readonly string[] = []): Promise<void> {
  await host.addRecents(handles);
  useFiles.setState({ recents: await host.recents() });
}
