import type { Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { fleetingStore } from '../../editor/createStore.ts';
import { committedProject } from '../../editor/document.ts';
import { setPoseSource } from '../../editor/playback.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import { listRows, type Row } from './rows.ts';

export const useLibrary = fleetingStore({
  filter: '',
  /** The folder that the cursor is on. With none, it is on the active sequence. */
  folder: null as string | null,
  /** The ids of several sequences that are selected together. Empty while only the active one is. */
  picked: new Set<string>() as ReadonlySet<string>,
  /** Whether the name of the row under the cursor is being typed. */
  isRenaming: false,
  /** Where a drag would put its sequences: in a folder, or with null, in none. */
  drop: null as { readonly folder: string | null } | null,
  startScreenShown: true,
});

let listed: { project: Project; filter: string; rows: readonly Row[] } | undefined;

/** The same array until the document or the filter changes. */
export function shownRows(): readonly Row[] {
  const [project, { filter }] = [committedProject(), useLibrary.getState()];
  if (listed?.project !== project || listed.filter !== filter) {
    listed = { project, filter, rows: listRows(project, filter) };
  }
  return listed.rows;
}

export function shownSequences(): Sequence[] {
  return shownRows().flatMap((row) => (row.kind === 'sequence' ? row.sequence : []));
}

/** Undefined if the filter or a collapsed folder hides the active sequence. */
export function cursorRow(): Row | undefined {
  const { folder } = useLibrary.getState();
  const id = activeSequence()?.id;
  const onFolder = folder !== null && shownRows().find((row) => row.kind === 'folder' && row.folder === folder);
  return onFolder || shownRows().find((row) => row.kind === 'sequence' && row.sequence.id === id);
}

/** The sequences that a command or a drag acts on. Never one that is hidden. */
export function chosenSequences(): Sequence[] {
  const { picked } = useLibrary.getState();
  if (picked.size > 0) return shownSequences().filter(({ id }) => picked.has(id));
  const row = cursorRow();
  return row?.kind === 'sequence' ? [row.sequence] : [];
}

export function hideStartScreen(): void {
  if (useLibrary.getState().startScreenShown) useLibrary.setState({ startScreenShown: false });
}

/** For an edit that is only a look at a sample. */
export function keepingStartScreen(work: () => void): void {
  const { startScreenShown } = useLibrary.getState();
  work();
  useLibrary.setState({ startScreenShown });
}

/** Leaves only the active sequence selected, or puts the cursor on a folder. */
export function resetCursor(folder: string | null = null): void {
  const state = useLibrary.getState();
  if (state.folder !== folder || state.picked.size > 0) useLibrary.setState({ folder, picked: new Set() });
}

/** Selects a sequence, taking the figure back from a mix or a drive so that it is seen. */
export function showSequence(id: string): void {
  setPoseSource(null);
  selectSequence(id);
  resetCursor();
}
