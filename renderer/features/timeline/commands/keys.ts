import { trackUnit } from '@manikin/shared/edit/customChannels';
import { copySelectedKeys, mirrorCopiedKeys, pasteKeys } from '@manikin/shared/edit/keyClipboard';
import { setCurve } from '@manikin/shared/edit/keyCurves';
import { NO_KEYS, selectKeys } from '@manikin/shared/edit/keySelection';
import { deleteKeys, type KeyMove, moveKeys } from '@manikin/shared/edit/keys';
import { tracksToKey } from '@manikin/shared/edit/layerPose';
import { insertKeys } from '@manikin/shared/edit/pose';
import { FLOAT_TRACK_COUNTS, loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { Curve } from '@manikin/shared/model/sequence/track';
import { DiamondPlus } from 'lucide-react';
import { lazy } from 'react';
import type { Command } from '../../../editor/command.ts';
import { commandGroup, type SequenceCommand } from '../../../editor/commands/group.ts';
import { openDialog } from '../../../editor/dialogs.ts';
import { useArea } from '../../../editor/layout.ts';
import { currentFrame, parkedFrame } from '../../../editor/playback.ts';
import { activeLayer } from '../../../editor/poseTarget.ts';
import { editActive } from '../../../editor/selection.ts';
import { draggedSpan } from '../model/items.ts';
import { channelsOfRows, chosenRows, focusedRow, targetChannels } from '../model/rows.ts';
import { moveItem, pickedItem, placeKeys, select, selectedExtent, selectedKeys } from '../model/selection.ts';
import { showsCurves, TIMELINE, useTimeline } from '../model/state.ts';
import { addItem, editItem } from './items.ts';

const KeyDialog = lazy(() => import('../dialogs/KeyDialog.tsx'));
const ScaleDialog = lazy(() => import('../dialogs/ScaleDialog.tsx'));

const hasKeys = (): boolean => selectedExtent() !== null;
const hasKeysOrItem = (): boolean => hasKeys() || pickedItem() !== undefined;

export function insertKeysAt(frame: number, channels: readonly number[]): void {
  editActive('Insert key', (sequence) => insertKeys(sequence, frame, channels));
  select(selectKeys(channels, frame));
}

/** Those of the highlighted rows, or else of the active layer. Keying a whole layer leaves its weight alone. */
function channelsToKey(sequence: Sequence): readonly number[] {
  const isWhole = !showsCurves() && channelsOfRows(chosenRows().filter(({ kind }) => kind !== 'layer')).length === 0;
  return isWhole ? tracksToKey(sequence, activeLayer()) : targetChannels(sequence);
}

function insertKey(sequence: Sequence): void {
  const row = focusedRow();
  if (row?.kind === 'items' && useArea.getState().area === TIMELINE) addItem(row, currentFrame());
  else insertKeysAt(parkedFrame(), channelsToKey(sequence));
}

function copy(sequence: Sequence): void {
  useTimeline.setState({ clipboard: copySelectedKeys(sequence, selectedKeys()) });
}

function remove(label: string): void {
  const item = pickedItem()?.item;
  if (item) editActive(`Delete ${item.noun}`, () => item.removed());
  else placeKeys(label, (sequence) => ({ sequence: deleteKeys(sequence, selectedKeys()), selection: NO_KEYS }));
}

function paste(title: string, shortcut: string, mirrored: boolean): SequenceCommand {
  return {
    title,
    shortcuts: [shortcut],
    area: TIMELINE,
    enabled: () => useTimeline.getState().clipboard !== null,
    run(): void {
      const { clipboard } = useTimeline.getState();
      if (!clipboard) return;
      placeKeys(title, (sequence) =>
        pasteKeys(sequence, mirrored ? mirrorCopiedKeys(clipboard) : clipboard, currentFrame(), activeLayer()),
      );
    },
  };
}

/** The copies start at the playhead, or straight after the originals if the playhead is on the first of them. */
function duplicate(sequence: Sequence): void {
  const [copied, extent] = [copySelectedKeys(sequence, selectedKeys()), selectedExtent()];
  if (!copied || !extent) return;
  const next = loops(sequence) ? (extent[1] + 1) % sequence.frameCount : extent[1] + 1;
  placeKeys('Duplicate keys', (each) => pasteKeys(each, copied, currentFrame() === extent[0] ? next : currentFrame()));
}

function nudge(title: string, shortcut: string, moveFor: (sequence: Sequence) => KeyMove): SequenceCommand {
  return {
    title,
    submenu: 'Nudge',
    shortcuts: [shortcut],
    area: TIMELINE,
    repeats: true,
    enabled: hasKeysOrItem,
    run(sequence): void {
      const [picked, move] = [pickedItem(), moveFor(sequence)];
      if (picked) moveItem(picked, draggedSpan(sequence, picked.item, 'both', move.frames));
      else placeKeys('Move keys', (each) => moveKeys(each, selectedKeys(), move));
    },
  };
}

/** By one displayed unit, or a hundredth on a float track. */
function rising(sign: number): (sequence: Sequence) => KeyMove {
  return (sequence) => ({
    frames: 0,
    rise(channel): number {
      const { counts } = trackUnit(sequence, channel);
      return sign * (counts === FLOAT_TRACK_COUNTS ? counts / 100 : Math.max(counts, 1));
    },
  });
}

function curve(title: string, shortcut: string, kind: Curve): SequenceCommand {
  return {
    title,
    submenu: 'Curve',
    shortcuts: [shortcut],
    area: TIMELINE,
    enabled: hasKeys,
    run: () => editActive(title, (sequence) => setCurve(sequence, selectedKeys(), kind)),
  };
}

export const KEY_COMMANDS: readonly Command[] = [
  ...commandGroup('Keys', 10, {
    insertKey: { title: 'Insert key', shortcuts: ['I'], icon: DiamondPlus, run: insertKey },
    edit: {
      title: 'Edit the selection…',
      shortcuts: ['F2'],
      area: TIMELINE,
      enabled: hasKeysOrItem,
      run(): void {
        const picked = pickedItem();
        if (picked) void editItem(picked);
        else openDialog(KeyDialog);
      },
    },
    delete: {
      title: 'Delete the selection',
      shortcuts: ['Delete'],
      area: TIMELINE,
      enabled: hasKeysOrItem,
      run: () => remove('Delete keys'),
    },
  }),
  ...commandGroup('Keys', 20, {
    cut: {
      title: 'Cut keys',
      shortcuts: ['Mod+X'],
      area: TIMELINE,
      enabled: hasKeys,
      run(sequence): void {
        copy(sequence);
        remove('Cut keys');
      },
    },
    copy: { title: 'Copy keys', shortcuts: ['Mod+C'], area: TIMELINE, enabled: hasKeys, run: copy },
    paste: paste('Paste keys', 'Mod+V', false),
    pasteMirrored: paste('Paste keys mirrored', 'Mod+Shift+V', true),
    duplicate: { title: 'Duplicate keys', shortcuts: ['Mod+D'], area: TIMELINE, enabled: hasKeys, run: duplicate },
  }),
  ...commandGroup('Keys', 40, {
    scale: {
      title: 'Scale keys…',
      shortcuts: ['S'],
      area: TIMELINE,
      enabled: () => selectedExtent()?.[0] !== selectedExtent()?.[1],
      run: () => openDialog(ScaleDialog),
    },
    earlier: nudge('Move keys earlier', 'Alt+Left', () => ({ frames: -1 })),
    later: nudge('Move keys later', 'Alt+Right', () => ({ frames: 1 })),
    raise: nudge('Raise key values', 'Alt+Up', rising(1)),
    lower: nudge('Lower key values', 'Alt+Down', rising(-1)),
    step: curve('Make keys step', 'Alt+1', Curve.step),
    linear: curve('Make keys linear', 'Alt+2', Curve.linear),
    smooth: curve('Make keys smooth', 'Alt+3', Curve.smooth),
    bezier: curve('Make keys Bézier', 'Alt+4', Curve.bezier),
  }),
];
