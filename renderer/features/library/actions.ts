import { clamp } from '@manikin/shared/base/math/scalar';
import { plural, uniqueName } from '@manikin/shared/base/text';
import {
  addFolder,
  folderOf,
  moveToFolder,
  removeFolder,
  renameFolder,
  setCollapsed,
} from '@manikin/shared/edit/folders';
import { removeSequence } from '@manikin/shared/edit/project';
import { findSequence } from '@manikin/shared/model/project/project';
import { onEditorChange } from '../../editor/createStore.ts';
import { committedProject, edit, editOutsideHistory, onProjectReplaced } from '../../editor/document.ts';
import { showPanel } from '../../editor/layout.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import type { Row } from './rows.ts';
import {
  chosenSequences,
  cursorRow,
  resetCursor,
  shownRows,
  shownSequences,
  showSequence,
  useLibrary,
} from './state.ts';

export function setFolderOpen(name: string, isOpen: boolean): void {
  editOutsideHistory((project) => setCollapsed(project, name, !isOpen));
}

export function putCursorOn(row: Row): void {
  if (row.kind === 'folder') resetCursor(row.folder);
  else showSequence(row.sequence.id);
}

/** Selects the sequences from the first or last one selected to this one, which becomes the active one. */
export function pickUpTo(id: string): void {
  const ids = shownSequences().map((sequence) => sequence.id);
  const [anchor = activeSequence()?.id] = useLibrary.getState().picked;
  const to = ids.indexOf(id);
  const from = anchor !== undefined && ids.includes(anchor) ? ids.indexOf(anchor) : to;
  showSequence(id);
  useLibrary.setState({ picked: new Set([ids[from], ...ids.slice(Math.min(from, to), Math.max(from, to) + 1)]) });
}

export function togglePicked(id: string): void {
  const picked = new Set(chosenSequences().map((sequence) => sequence.id));
  if (!picked.delete(id)) picked.add(id);
  showSequence([...picked].at(-1) ?? id);
  useLibrary.setState({ picked });
}

export function pickAllShown(): void {
  useLibrary.setState({ folder: null, picked: new Set(shownSequences().map(({ id }) => id)) });
}

/** With `extend`, it passes over folders and adds to the selection. */
export function moveCursor(step: number, extend: boolean): void {
  const rows = shownRows().filter(({ kind }) => !extend || kind === 'sequence');
  const cursor = cursorRow();
  const row = rows.at(cursor ? clamp(rows.indexOf(cursor) + step, 0, rows.length - 1) : 0);
  if (extend && row?.kind === 'sequence') pickUpTo(row.sequence.id);
  else if (row) putCursorOn(row);
}

/** Goes round the sequences that are listed. */
export function selectNeighbour(step: 1 | -1): void {
  const shown = shownSequences();
  const at = shown.findIndex(({ id }) => id === activeSequence()?.id);
  const neighbour = shown.at(at < 0 ? 0 : (at + step) % shown.length);
  if (neighbour) selectSequence(neighbour.id);
}

/** Undoes whatever hides the active sequence. */
function revealActive(): void {
  const folder = folderOf(committedProject(), activeSequence()?.id ?? '');
  if (folder && !cursorRow()) setFolderOpen(folder.name, true);
  if (!cursorRow()) useLibrary.setState({ filter: '' });
}

export function startRenaming(): void {
  showPanel('library');
  revealActive();
  useLibrary.setState({ isRenaming: true });
}

export function finishRenamingFolder(name: string, typed: string): void {
  const wasOpen = !committedProject().collapsedFolders.includes(name);
  if (!edit('Rename folder', (project) => renameFolder(project, name, typed))) return;
  setFolderOpen(typed.trim(), wasOpen);
  if (useLibrary.getState().folder === name) resetCursor(typed.trim());
}

function chosenIds(): string[] {
  return chosenSequences().map(({ id }) => id);
}

/** Makes a folder, with the selected sequences in it or empty, and lets the user name it. */
export function newFolder(withChosen: boolean): void {
  const taken = committedProject().folders.map((folder) => folder.name);
  const name = uniqueName('New folder', taken);
  const ids = withChosen ? chosenIds() : [];
  if (!edit('New folder', (project) => moveToFolder(addFolder(project, name), ids, name))) return;
  setFolderOpen(name, true);
  useLibrary.setState({ filter: '' });
  resetCursor(name);
  startRenaming();
}

export function moveChosenTo(folder: string | null): void {
  const ids = chosenIds();
  edit(folder === null ? 'Move out of folder' : `Move to ${folder}`, (project) => moveToFolder(project, ids, folder));
}

/** Deletes the folder under the cursor, leaving its sequences, or else the selected sequences that are listed. */
export function deleteChosen(): void {
  const cursor = cursorRow();
  if (cursor?.kind === 'folder') {
    edit('Delete folder', (project) => removeFolder(project, cursor.folder));
    resetCursor();
    return;
  }
  const ids = chosenIds();
  const shown = shownSequences();
  const first = shown.findIndex(({ id }) => id === ids[0]);
  const rest = shown.filter(({ id }) => !ids.includes(id));
  if (rest.length > 0) selectSequence(rest[Math.min(first, rest.length - 1)].id);
  const label = ids.length > 1 ? `Delete ${plural(ids.length, 'sequence')}` : 'Delete sequence';
  edit(label, (project) => ids.reduce(removeSequence, project));
  resetCursor();
}

/** The cursor goes to a sequence that is selected elsewhere, and one that is added is never hidden. */
export function followActiveSequence(): void {
  let last = { id: activeSequence()?.id, project: committedProject(), before: committedProject() };
  onEditorChange(() => {
    const [id, project] = [activeSequence()?.id, committedProject()];
    if (project !== last.project) last = { ...last, project, before: last.project };
    if (id === last.id) return;
    last = { ...last, id };
    resetCursor();
    if (id !== undefined && findSequence(project, id) && !findSequence(last.before, id)) revealActive();
  });
  onProjectReplaced(() => useLibrary.setState({ filter: '', folder: null, picked: new Set(), isRenaming: false }));
}
