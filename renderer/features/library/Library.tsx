import { clamp } from '@manikin/shared/base/math/scalar';
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { ContextMenu, type MenuEntry } from '../../editor/commands/Menu.tsx';
import { allCommands } from '../../editor/commands/table.ts';
import { useEditor } from '../../editor/createStore.ts';
import { activeSequence } from '../../editor/selection.ts';
import { Empty } from '../../ui/Layout.tsx';
import { moveCursor, setFolderOpen } from './actions.ts';
import { FolderRow } from './FolderRow.tsx';
import { bottomOf, keyOf, ROW_HEIGHTS_PX } from './rows.ts';
import { SequenceRow } from './SequenceRow.tsx';
import { cursorRow, shownRows, shownSequences, showSequence, useLibrary } from './state.ts';
import './library.css';

/** Rows are mounted a page at a time: those in view, and a page on each side. */
const PAGE_PX = 400;

export const MOVE_SUBMENU = 'Move to folder';

function rowMenu(): MenuEntry[] {
  const adding = ['library.new', 'library.newFolder'];
  if (cursorRow()?.kind === 'folder') return ['library.rename', 'library.delete', '-', ...adding];
  const moves = allCommands().filter(({ submenu }) => submenu === MOVE_SUBMENU);
  return [
    'library.rename',
    'library.duplicate',
    { title: MOVE_SUBMENU, entries: moves.map(({ id }) => id) },
    'library.delete',
    '-',
    'file.save',
    'file.saveRotAs',
    'export.open',
    '-',
    ...adding,
  ];
}

/** Gives whether the key was the list's. */
function takeListKey({ key, shiftKey, altKey }: KeyboardEvent): boolean {
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (step && !altKey) moveCursor(step, shiftKey);
  return step !== undefined && !altKey;
}

/** On a sequence, Left and Right step through its frames instead. */
function takeFolderKey({ key }: KeyboardEvent): boolean {
  const row = cursorRow();
  if (row?.kind !== 'folder') return false;
  const isOpen = { ArrowLeft: false, ArrowRight: true, Enter: !row.isOpen }[key];
  if (isOpen !== undefined) setFolderOpen(row.folder, isOpen);
  return isOpen !== undefined;
}

export function Library(): ReactNode {
  const rows = useEditor(shownRows);
  const cursor = useEditor(cursorRow);
  const activeId = useEditor(() => activeSequence()?.id);
  const filter = useLibrary((library) => library.filter);
  const picked = useLibrary((library) => library.picked);
  const dropsOutside = useLibrary(({ drop }) => drop?.folder === null);
  const [page, setPage] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  // The space after the last row takes a drag out of every folder.
  const height = bottomOf(rows.at(-1)) + (rows[0]?.kind === 'folder' ? ROW_HEIGHTS_PX.sequence : 0);
  const viewTop = clamp(page * PAGE_PX, 0, Math.max(0, height - PAGE_PX));
  const mounted = rows.filter(
    (row) => row === cursor || (row.top > viewTop - PAGE_PX && row.top < viewTop + window.innerHeight + 2 * PAGE_PX),
  );

  const [cursorTop, cursorBottom] = [cursor?.top, bottomOf(cursor)];
  useEffect(() => {
    if (!list.current || cursorTop === undefined) return;
    list.current.scrollTop = clamp(list.current.scrollTop, cursorBottom - list.current.clientHeight, cursorTop);
  }, [cursorTop, cursorBottom]);

  const onRenamed = useCallback((): void => {
    useLibrary.setState({ isRenaming: false });
    // After Enter or Esc, the arrow keys are the list's again.
    setTimeout(() => document.activeElement === document.body && list.current?.focus({ preventScroll: true }));
  }, []);

  const take = (event: KeyboardEvent): void => {
    event.preventDefault();
    list.current?.focus({ preventScroll: true });
  };

  return (
    <>
      <div className="toolbar">
        <input
          className="text-field"
          aria-label="Filter sequences"
          placeholder="Filter"
          spellCheck={false}
          value={filter}
          onChange={(event) => useLibrary.setState({ filter: event.target.value })}
          onKeyDown={(event) => {
            if (takeListKey(event)) take(event);
            const [first] = shownSequences();
            if (event.key === 'Escape') useLibrary.setState({ filter: '' });
            if (event.key === 'Enter' && cursor?.kind !== 'sequence' && first) showSequence(first.id);
            if (event.key === 'Escape' || event.key === 'Enter') event.currentTarget.blur();
          }}
        />
        <CommandButton id="library.new" />
        <CommandButton id="library.newFolder" />
        <CommandButton id="library.duplicate" />
        <CommandButton id="library.delete" />
      </div>
      {rows.length === 0 ? (
        <Empty
          text={filter ? `No sequence matches "${filter}".` : 'No sequences yet. Start one with +, or open files.'}
        />
      ) : (
        <ContextMenu entries={rowMenu}>
          <div
            ref={list}
            className="sequence-list"
            role="listbox"
            aria-label="Sequences"
            aria-multiselectable
            aria-activedescendant={cursor && keyOf(cursor)}
            data-takes-drop={dropsOutside && rows[0].kind === 'folder'}
            tabIndex={0}
            onKeyDown={(event) => {
              if (!(event.target instanceof HTMLInputElement) && (takeListKey(event) || takeFolderKey(event)))
                take(event);
            }}
            onScroll={({ currentTarget }) => setPage(Math.floor(currentTarget.scrollTop / PAGE_PX))}
          >
            <div style={{ height }} />
            {mounted.map((row) =>
              row.kind === 'folder' ? (
                <FolderRow key={keyOf(row)} row={row} hasCursor={row === cursor} onRenamed={onRenamed} />
              ) : (
                <SequenceRow
                  key={keyOf(row)}
                  elementId={keyOf(row)}
                  sequence={row.sequence}
                  top={row.top}
                  isInFolder={row.folder !== null}
                  isActive={row.sequence.id === activeId}
                  isSelected={picked.size > 0 ? picked.has(row.sequence.id) : row === cursor}
                  hasCursor={row === cursor}
                  onRenamed={onRenamed}
                />
              ),
            )}
          </div>
        </ContextMenu>
      )}
    </>
  );
}
