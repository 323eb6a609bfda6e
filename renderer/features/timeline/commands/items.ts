import { addCustomChannel, removeCustomChannel } from '@manikin/shared/edit/customChannels';
import type { CustomChannel, Mark } from '@manikin/shared/model/sequence/sequence';
import { firstCustomChannel } from '@manikin/shared/model/sequence/sequence';
import type { Command } from '../../../editor/command.ts';
import { commandGroup, type SequenceCommand } from '../../../editor/commands/group.ts';
import { showPanel } from '../../../editor/layout.ts';
import { currentFrame } from '../../../editor/playback.ts';
import { editActive } from '../../../editor/selection.ts';
import { EVENT_ROW, type ItemRow } from '../model/items.ts';
import { channelRowId, chooseRow, focusedRow, listedRows } from '../model/rows.ts';
import { type PickedItem, pickItem } from '../model/selection.ts';
import { TIMELINE, useTimeline } from '../model/state.ts';

async function askForMark(mark: Mark, isNew: boolean): Promise<void> {
  showPanel(TIMELINE);
  (await import('../dialogs/MarkDialog.tsx')).askForMark(mark, isNew);
}

function addEvent(frame: number): Promise<void> {
  return askForMark({ kind: 'event', frame, name: 'event', payload: 0 }, true);
}

/** Adds what the row holds. Exits and entries come with their transitions, which are made in the graph. */
export function addItem(row: ItemRow, frame: number): void {
  const { spans } = row;
  if (row === EVENT_ROW) void addEvent(frame);
  if (!spans) return;
  editActive(`Add ${spans.noun}`, (sequence) => {
    const end = Math.min(frame + 1, sequence.frameCount - 1);
    return spans.added(sequence, { start: frame, end });
  });
  pickItem(row, { tag: spans.noun, start: frame });
}

export async function editItem(picked: PickedItem): Promise<void> {
  const { mark } = picked.item;
  if (mark) await askForMark(mark, false);
  else (await import('../dialogs/SpanDialog.tsx')).askForSpan(picked);
}

function addTrack(kind: CustomChannel['kind']): SequenceCommand {
  return {
    title: `Add ${kind} track`,
    run({ rig, customChannels }): void {
      const name = kind === 'float' ? 'value' : 'state';
      editActive('Add track', (sequence) => addCustomChannel(sequence, { name, kind }));
      const row = listedRows().find(({ id }) => id === channelRowId(firstCustomChannel(rig) + customChannels.length));
      if (!row) return;
      showPanel(TIMELINE);
      chooseRow(row);
      useTimeline.setState({ renamedRow: row.id });
    },
  };
}

function focusedTrack(): number {
  const row = focusedRow();
  return row?.kind === 'custom' ? row.channels[0] : -1;
}

export const ITEM_COMMANDS: readonly Command[] = commandGroup('Keys', 60, {
  addEvent: { title: 'Add event…', shortcuts: ['M'], run: () => addEvent(currentFrame()) },
  addMarker: {
    title: 'Add marker…',
    shortcuts: ['Shift+M'],
    run: () => askForMark({ kind: 'marker', frame: currentFrame(), name: 'marker' }, true),
  },
  addFloatTrack: addTrack('float'),
  addDiscreteTrack: addTrack('discrete'),
  renameTrack: {
    title: 'Rename track',
    shortcuts: ['Shift+F2'],
    area: TIMELINE,
    enabled: () => focusedTrack() >= 0,
    run: () => useTimeline.setState({ renamedRow: channelRowId(focusedTrack()) }),
  },
  deleteTrack: {
    title: 'Delete track',
    enabled: () => focusedTrack() >= 0,
    run(): void {
      editActive('Delete track', (sequence) => removeCustomChannel(sequence, focusedTrack()));
      useTimeline.setState({ chosenRows: [] });
    },
  },
});
