import { memoize } from '@manikin/shared/base/memoize';
import { type KeySelection, NO_KEYS, selectionExtent } from '@manikin/shared/edit/keySelection';
import type { PlacedKeys } from '@manikin/shared/edit/keys';
import { applyEdit } from '@manikin/shared/edit/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { activeSequence, editActive } from '../../../editor/selection.ts';
import type { FrameSpan } from '../../../editor/spanRows.ts';
import type { Item, ItemRow } from './items.ts';
import { listedRows, plottedChannels } from './rows.ts';
import { type ItemAddress, showsCurves, useTimeline } from './state.ts';

/** Each version of a sequence keeps its selection, so that undo, redo and Esc bring back the one that went with it. */
const selections = new WeakMap<Sequence, KeySelection>();
let latest: Sequence | undefined;

/** A version made by an edit from elsewhere takes over the last one's selection, if frames and tracks are as they were. */
function wholeSelection(sequence: Sequence): KeySelection {
  if (!selections.has(sequence)) {
    const inherits =
      latest?.id === sequence.id &&
      latest.frameCount === sequence.frameCount &&
      latest.tracks.length === sequence.tracks.length;
    selections.set(sequence, (latest && inherits && selections.get(latest)) || NO_KEYS);
  }
  latest = sequence;
  return selections.get(sequence) ?? NO_KEYS;
}

/** In the curve editor, keys that are out of sight do not count. */
export function selectedKeys(): KeySelection {
  const sequence = activeSequence();
  const whole = sequence ? wholeSelection(sequence) : NO_KEYS;
  if (!showsCurves()) return whole;
  const plotted = new Set(plottedChannels());
  return new Map([...whole].filter(([channel]) => plotted.has(channel)));
}

const extents = memoize((selection: KeySelection) =>
  memoize((sequence: Sequence) => selectionExtent(sequence, selection)),
);

/** The frames of the first and last selected keys, or null if there are none. */
export function selectedExtent(): readonly [first: number, last: number] | null {
  const sequence = activeSequence();
  return sequence ? extents(selectedKeys())(sequence) : null;
}

/** Tells no store, so that a box being dragged out redraws the timeline and nothing else. `select` must follow. */
export function selectQuietly(keys: KeySelection): void {
  const sequence = activeSequence();
  if (sequence) selections.set(sequence, keys);
}

/** Keys, or one mark or span, are selected: never both. */
export function select(keys: KeySelection, pickedItem: ItemAddress | null = null): void {
  selectQuietly(keys);
  useTimeline.setState({ pickedItem });
}

/** Edits the active sequence, and selects the keys that the edit placed. */
export function placeKeys(label: string, place: (sequence: Sequence) => PlacedKeys): void {
  editActive(label, (before) => {
    const { sequence, selection } = place(before);
    const after = applyEdit(before, () => sequence);
    wholeSelection(before);
    if (after !== before) selections.set(after, selection);
    return after;
  });
  if (useTimeline.getState().pickedItem) useTimeline.setState({ pickedItem: null });
}

export function pickItem(row: ItemRow, { tag, start }: Pick<Item, 'tag' | 'start'>): void {
  select(NO_KEYS, { row: row.id, tag, start });
  pickedItem()?.item.picked?.();
}

export interface PickedItem {
  readonly row: ItemRow;
  readonly item: Item;
}

export function pickedItem(): PickedItem | undefined {
  const [sequence, address] = [activeSequence(), useTimeline.getState().pickedItem];
  const row = address && listedRows().find(({ id }) => id === address.row);
  if (!sequence || row?.kind !== 'items') return undefined;
  const item = row.items(sequence).find(({ tag, start }) => tag === address?.tag && start === address.start);
  return item && { row, item };
}

export function moveItem({ row, item }: PickedItem, span: FrameSpan): void {
  if (editActive(`Move ${item.noun}`, () => item.movedTo(span))) pickItem(row, { tag: item.tag, start: span.start });
}
