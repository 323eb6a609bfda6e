import { clamp } from '@manikin/shared/base/math/scalar';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { committedProject } from '../../editor/document.ts';
import { activeSequence } from '../../editor/selection.ts';
import { CommandButton } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Layout.tsx';
import { ContextMenu } from '../../ui/Menu.tsx';
import { flawOf } from './flaw.ts';
import { ROW_HEIGHT_PX, rowId, SequenceRow, summaryOf } from './SequenceRow.tsx';
import { showSequence } from './state.ts';
import './library.css';

/** Rows are mounted a page at a time: the one in view, and one on each side. */
const PAGE_ROWS = 40;
const ROW_MENU = [
  'library.rename',
  'library.duplicate',
  'library.delete',
  '-',
  'file.save',
  'file.saveRotAs',
  'export.open',
  '-',
  'library.new',
];

function matches(sequence: Sequence, filter: string): boolean {
  const text =
    `${sequence.name} ${summaryOf(sequence)} ${sequence.rig.name} ${flawOf(sequence)?.label ?? ''}`.toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function Library(): ReactNode {
  const all = useEditor(() => committedProject().sequences);
  const activeId = useEditor(() => activeSequence()?.id);
  const [filter, setFilter] = useState('');
  const [page, setPage] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const shown = filter === '' ? all : all.filter((sequence) => matches(sequence, filter));
  const activeAt = shown.findIndex(({ id }) => id === activeId);
  const first = clamp((page - 1) * PAGE_ROWS, 0, Math.max(0, shown.length - PAGE_ROWS));

  useEffect(() => {
    if (!list.current || activeAt < 0) return;
    const top = activeAt * ROW_HEIGHT_PX;
    list.current.scrollTop = clamp(list.current.scrollTop, top + ROW_HEIGHT_PX - list.current.clientHeight, top);
  }, [activeAt]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || shown.length === 0) return;
    event.preventDefault();
    list.current?.focus();
    showSequence(shown[clamp(activeAt + step, 0, shown.length - 1)].id);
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
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={(event) => {
            onKeyDown(event);
            if (event.key === 'Escape') setFilter('');
            if (event.key === 'Enter' && activeAt < 0 && shown.length > 0) showSequence(shown[0].id);
            if (event.key === 'Escape' || event.key === 'Enter') event.currentTarget.blur();
          }}
        />
        <CommandButton id="library.new" />
        <CommandButton id="library.duplicate" />
        <CommandButton id="library.delete" />
      </div>
      {shown.length === 0 ? (
        <Empty
          text={
            all.length > 0 ? `No sequence matches "${filter}".` : 'No sequences yet. Start one with +, or open files.'
          }
        />
      ) : (
        <ContextMenu entries={ROW_MENU}>
          <div
            ref={list}
            className="sequence-list"
            role="listbox"
            aria-label="Sequences"
            aria-activedescendant={
              activeId && activeAt >= first && activeAt < first + 3 * PAGE_ROWS ? rowId(activeId) : undefined
            }
            tabIndex={0}
            onKeyDown={onKeyDown}
            onScroll={({ currentTarget }) => setPage(Math.floor(currentTarget.scrollTop / (PAGE_ROWS * ROW_HEIGHT_PX)))}
          >
            <div style={{ height: shown.length * ROW_HEIGHT_PX }} />
            {shown.slice(first, first + 3 * PAGE_ROWS).map((sequence, index) => (
              <SequenceRow
                key={sequence.id}
                sequence={sequence}
                position={first + index}
                active={sequence.id === activeId}
              />
            ))}
          </div>
        </ContextMenu>
      )}
    </>
  );
}
