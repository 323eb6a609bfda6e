import { clamp } from '@manikin/shared/base/math/scalar';
import { renameCustomChannel, trackUnit } from '@manikin/shared/edit/customChannels';
import { setValues, valuesAt } from '@manikin/shared/edit/pose';
import { customChannelAt } from '@manikin/shared/model/sequence/sequence';
import { keyAt } from '@manikin/shared/model/sequence/track';
import { ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, memo, type ReactNode, type RefObject, useEffect } from 'react';
import { ContextMenu, type MenuEntry } from '../../editor/commands/Menu.tsx';
import { runCommand } from '../../editor/commands/table.ts';
import { useEditor } from '../../editor/createStore.ts';
import { parkedFrame } from '../../editor/playback.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { NumberField } from '../../ui/NumberField.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { LAYER_MENU, LayerLabel, WeightField } from '../layers/index.ts';
import { ITEM_MENU, itemRowMenu, KEY_MENU, ROW_MENU, TRACK_MENU } from './commands/menus.ts';
import { channelColour, chooseRow, focusedRow, listedRows, type Row, toggleRow } from './model/rows.ts';
import { pickedItem, selectedExtent } from './model/selection.ts';
import { useTimeline } from './model/state.ts';
import { view } from './model/view.ts';
import { changesSelection } from './pointer/target.ts';

const DOUBLE_CLICKS: Partial<Record<Row['kind'], string>> = { custom: 'timeline.renameTrack', layer: 'layers.rename' };

function elementId(rowId: string): string {
  return `timeline-${rowId}`;
}

/** A custom track's value at the parked frame. Changing it sets a key. */
function TrackValue({ channel, name }: { readonly channel: number; readonly name: string }): ReactNode {
  const [sequence, frame] = [useEditor(activeSequence), useEditor(parkedFrame)];
  const custom = sequence && customChannelAt(sequence, channel);
  if (!custom) return null;
  const { counts, decimals } = trackUnit(sequence, channel);
  return (
    <NumberField
      label={`Value of ${name}`}
      value={(valuesAt(sequence, frame, [channel]).get(channel) ?? 0) / counts}
      decimals={decimals}
      step={custom.kind === 'float' ? 0.01 : 1}
      perPixel={custom.kind === 'float' ? 0.01 : 0.1}
      keyed={keyAt(sequence.tracks[channel], frame) !== undefined}
      onChange={(value) =>
        editActive(`Set ${name}`, (each) => setValues(each, frame, new Map([[channel, value * counts]])))
      }
    />
  );
}

const RowLabel = memo(({ row }: { readonly row: Row }): ReactNode => {
  const isChosen = useTimeline(({ chosenRows }) => chosenRows.includes(row.id));
  const isOpen = useTimeline(({ openRows }) => openRows.includes(row.id));
  const isRenamed = useTimeline(({ renamedRow }) => renamedRow === row.id);
  const sequence = activeSequence();
  const isOneChannel = row.kind === 'channel' || row.kind === 'custom' || row.kind === 'weight';
  const onPointerDown = (event: MouseEvent): void => {
    if (row.kind === 'joint' && (event.target as Element).closest('svg')) toggleRow(row);
    else if (event.button === 0 || !isChosen || row.kind === 'layer')
      chooseRow(row, changesSelection(event.nativeEvent));
  };
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus, and names its active row
    <div
      id={elementId(row.id)}
      role="treeitem"
      aria-label={row.label}
      aria-level={row.kind === 'channel' && row.bone >= 0 ? 2 : 1}
      aria-selected={isChosen}
      aria-expanded={row.kind === 'joint' ? isOpen : undefined}
      onPointerDown={onPointerDown}
      onDoubleClick={({ target }) =>
        target instanceof HTMLSpanElement && runCommand(DOUBLE_CLICKS[row.kind] ?? 'timeline.selectRow')
      }
    >
      {row.kind === 'joint' && <ChevronRight aria-hidden />}
      <i
        style={{
          background: `var(--${isOneChannel && sequence ? channelColour(sequence, row.channels[0]) : row.colour})`,
        }}
      />
      {row.kind === 'layer' ? (
        <LayerLabel layer={row.layer ?? null} />
      ) : isRenamed && row.kind === 'custom' ? (
        <TextField
          label="Track name"
          value={row.label}
          autoFocus
          onCommit={(name) =>
            editActive('Rename track', (sequence) => renameCustomChannel(sequence, row.channels[0], name))
          }
          onDone={() => useTimeline.setState({ renamedRow: null })}
        />
      ) : (
        <span className="truncate grow" title={row.label}>
          {row.label}
        </span>
      )}
      {row.kind === 'weight' && <WeightField label="Weight of the layer" />}
      {row.kind === 'custom' && <TrackValue channel={row.channels[0]} name={row.label} />}
    </div>
  );
});

function onKeyDown(event: KeyboardEvent): void {
  if (event.target !== event.currentTarget || event.altKey) return;
  const [rows, row] = [listedRows(), focusedRow()];
  const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -8, PageDown: 8 }[event.key];
  if (step) chooseRow(rows[clamp((row ? rows.indexOf(row) : -1) + step, 0, rows.length - 1)], event.shiftKey);
  else if (event.key === 'Enter' && row?.kind === 'joint') toggleRow(row);
  else return;
  event.preventDefault();
}

function rowMenu(): MenuEntry[] {
  const row = focusedRow();
  if (row?.kind === 'items') return [...(pickedItem() ? [...ITEM_MENU, '-'] : []), ...itemRowMenu(row)];
  if (row?.kind === 'layer') return [...LAYER_MENU];
  const forKeys = selectedExtent() ? [{ title: 'Selected keys', entries: KEY_MENU }] : [];
  return [...ROW_MENU, ...forKeys, ...(row?.kind === 'custom' ? ['-', ...TRACK_MENU] : [])];
}

/** The rows' names. It scrolls the canvas beside it, and has the keyboard while the timeline is in use. */
export function RowList({ ref }: { readonly ref: RefObject<HTMLDivElement | null> }): ReactNode {
  const rows = useEditor(listedRows);
  const focusedId = useEditor(() => focusedRow()?.id);
  useEffect(() => {
    if (focusedId) document.getElementById(elementId(focusedId))?.scrollIntoView({ block: 'nearest' });
    view.setState({ scrollTop: ref.current?.scrollTop ?? 0 });
  }, [focusedId, ref]);
  return (
    <ContextMenu entries={rowMenu}>
      <div
        ref={ref}
        className="sheet-rows"
        role="tree"
        tabIndex={0}
        aria-label="Timeline rows"
        aria-multiselectable
        aria-activedescendant={focusedId && elementId(focusedId)}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => view.setState({ scrollTop: currentTarget.scrollTop })}
      >
        {rows.map((row) => (
          <RowLabel key={row.id} row={row} />
        ))}
      </div>
    </ContextMenu>
  );
}
