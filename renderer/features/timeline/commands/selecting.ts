import { clamp, wrap } from '@manikin/shared/base/math/scalar';
import {
  addSelections,
  NO_KEYS,
  selectAllKeys,
  selectKeys,
  subtractSelection,
} from '@manikin/shared/edit/keySelection';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { Command } from '../../../editor/command.ts';
import { commandGroup, type SequenceCommand } from '../../../editor/commands/group.ts';
import { currentFrame, pause, seek } from '../../../editor/playback.ts';
import { focusedRow, targetChannels } from '../model/rows.ts';
import { pickedItem, pickItem, select, selectedExtent, selectedKeys } from '../model/selection.ts';
import { TIMELINE } from '../model/state.ts';

/** On a row of marks, each press takes the next of those on this frame. */
function selectAtPlayhead(sequence: Sequence): void {
  const [row, frame] = [focusedRow(), currentFrame()];
  if (row?.kind !== 'items') {
    select(selectKeys(targetChannels(sequence), frame));
    return;
  }
  const from = (start: number, to: number): number => wrap(to - start, sequence.frameCount);
  const here = row.items(sequence).filter(({ start, end }) => from(start, frame) <= from(start, end));
  const tag = pickedItem()?.item.tag;
  const next = here[(here.findIndex((item) => item.tag === tag) + 1) % here.length];
  if (next) pickItem(row, next);
}

function extend(sequence: Sequence, direction: number): void {
  pause();
  const from = currentFrame();
  const to = clamp(from + direction, 0, sequence.frameCount - 1);
  seek(to);
  select(addSelections(selectedKeys(), selectKeys(targetChannels(sequence), Math.min(from, to), Math.max(from, to))));
}

function selecting(title: string, shortcut: string, run: (sequence: Sequence) => void): SequenceCommand {
  return { title, submenu: 'Select', shortcuts: [shortcut], area: TIMELINE, repeats: true, run };
}

export const SELECTING_COMMANDS: readonly Command[] = commandGroup('Keys', 30, {
  selectAll: selecting('Select all keys', 'Mod+A', (sequence) => select(selectAllKeys(sequence))),
  selectNone: {
    ...selecting('Select no keys', 'Esc', () => select(NO_KEYS)),
    enabled: () => selectedExtent() !== null || pickedItem() !== undefined,
  },
  invert: selecting('Invert the key selection', 'Mod+I', (sequence) =>
    select(subtractSelection(selectAllKeys(sequence), selectedKeys())),
  ),
  selectAtPlayhead: selecting('Select keys at the playhead', 'K', selectAtPlayhead),
  selectRow: selecting('Select the row’s keys', 'Shift+K', (sequence) =>
    select(selectKeys(targetChannels(sequence), 0, sequence.frameCount - 1)),
  ),
  extendEarlier: selecting('Select a frame earlier too', 'Shift+Left', (sequence) => extend(sequence, -1)),
  extendLater: selecting('Select a frame later too', 'Shift+Right', (sequence) => extend(sequence, 1)),
});
