import { memoize } from '@manikin/shared/base/memoize';
import type { RecentFile } from '@manikin/shared/host/host';
import { createQueue, type Queue } from '@manikin/shared/host/queue';
import { EMPTY_PROJECT, findSequence, type Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { fleetingStore } from '../../editor/createStore.ts';
import { committedProject, useDocument } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { type Bindings, findUnsaved, type RotBinding, rotBindingOf, startBindings, type Unsaved } from './bindings.ts';
import { traceLineages } from './lineage.ts';

export const useFiles = fleetingStore<{ bindings: Bindings; recents: readonly RecentFile[] }>({
  bindings: startBindings(EMPTY_PROJECT),
  recents: [],
});

/** Opening, saving and their questions take turns, so that none acts on a document that another is replacing. */
export const inTurn: Queue = createQueue();

let followed = useDocument.getState();

/** A new document begins as saved, and with no files. */
function followHistory(): void {
  const { history, generation } = useDocument.getState();
  if (history === followed.history) return;
  const isFresh = generation !== followed.generation;
  traceLineages(isFresh ? EMPTY_PROJECT : followed.history.present, history.present);
  followed = useDocument.getState();
  if (isFresh) useFiles.setState({ bindings: startBindings(history.present) });
}

useDocument.subscribe(followHistory);

export function bindings(): Bindings {
  // Another subscriber may ask about a new document before this module has heard of it.
  followHistory();
  return useFiles.getState().bindings;
}

export function changeBindings(change: (bindings: Bindings) => Bindings): void {
  useFiles.setState({ bindings: change(bindings()) });
}

const unsavedUnder = memoize((state: Bindings) => memoize((project: Project) => findUnsaved(project, state)));

export function unsaved(): Unsaved {
  return unsavedUnder(bindings())(committedProject());
}

/** The sequence as it would be saved, without any drag in progress. */
export function committedSequence(id: string | undefined): Sequence | undefined {
  return findSequence(committedProject(), id ?? null);
}

/** A sequence's own `.ROT` file, if it has one. The object stays the same until the file is saved again. */
export function rotFileOf(id: string): RotBinding | undefined {
  const sequence = committedSequence(id);
  return sequence && rotBindingOf(bindings(), sequence);
}

export function isUnsaved(id: string): boolean {
  return unsaved().sequences.some((sequence) => sequence.id === id);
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
