import { addLayer, moveLayer, removeLayer } from '@manikin/shared/edit/layers';
import { isLinked, LIMB_KINDS } from '@manikin/shared/edit/link';
import { mergeDown } from '@manikin/shared/edit/mergeLayers';
import type { SequenceEdit } from '@manikin/shared/edit/project';
import type { KeyLayer } from '@manikin/shared/model/sequence/layer';
import { hasFigure, isPlain, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { bake } from '@manikin/shared/tools/bake/bake';
import { ArrowDown, ArrowUp, Layers, Merge, Trash2 } from 'lucide-react';
import type { Command } from '../../editor/command.ts';
import { commandGroup, type SequenceCommand } from '../../editor/commands/group.ts';
import { showPanel } from '../../editor/layout.ts';
import { notify } from '../../editor/notices.ts';
import { activeLayer, selectLayer } from '../../editor/poseTarget.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { toggleLayer, useRenaming } from './state.ts';

const submenu = 'Layers';

/** The base keys are at −1. */
function selectPlace(place: number): void {
  selectLayer(place < 0 ? null : place);
}

function add(title: string, mode: KeyLayer['mode'], shortcuts: readonly string[]): SequenceCommand {
  return {
    title,
    submenu,
    shortcuts,
    icon: Layers,
    enabled: hasFigure,
    run({ layers }): void {
      if (!editActive('Add layer', (sequence) => addLayer(sequence, { mode }))) return;
      selectLayer(layers.length);
      showPanel('timeline');
    },
  };
}

function onLayer(
  command: Omit<SequenceCommand, 'run' | 'enabled'>,
  run: (layer: number, sequence: Sequence) => void,
  enabled: (layer: number, sequence: Sequence) => boolean = () => true,
): SequenceCommand {
  return {
    ...command,
    submenu,
    enabled: (sequence) => activeLayer() !== null && enabled(activeLayer() ?? 0, sequence),
    run: (sequence) => run(activeLayer() ?? 0, sequence),
  };
}

function move(title: string, icon: Command['icon'], step: number): SequenceCommand {
  return onLayer(
    { title, icon },
    (layer) => editActive(title, (sequence) => moveLayer(sequence, layer, layer + step)) && selectLayer(layer + step),
    (layer, { layers }) => layers[layer + step] !== undefined,
  );
}

function toggle(title: string, field: 'muted' | 'solo'): SequenceCommand {
  const checked = (): boolean => activeSequence()?.layers[activeLayer() ?? -1]?.[field] ?? false;
  return onLayer({ title, checked }, (layer) => toggleLayer(layer, field));
}

/** Makes an edit that turns layers into keys, and tells of any link that this cost. */
function merge(label: string, change: SequenceEdit): boolean {
  const before = activeSequence();
  if (!before || !editActive(label, change)) return false;
  const freed = LIMB_KINDS.filter((kind) => isLinked(before) && before.link?.[kind] && !activeSequence()?.link?.[kind]);
  if (freed.length > 0)
    notify(`The ${freed.join('s and ')}s are no longer linked, because the two sides move differently.`, 'warning');
  return true;
}

export const LAYER_COMMANDS: readonly Command[] = commandGroup(
  'Keys',
  60,
  {
    add: add('Add layer', 'add', ['Mod+L']),
    addOverride: add('Add override layer', 'override', []),
    next: {
      title: 'Pose on the next layer',
      submenu,
      shortcuts: ['Alt+L'],
      enabled: ({ layers }) => layers.length > 0,
      run: ({ layers }) => selectPlace((((activeLayer() ?? -1) + 2) % (layers.length + 1)) - 1),
    },
    rename: onLayer({ title: 'Rename layer' }, (layer) => {
      showPanel('timeline');
      useRenaming.setState({ layer });
    }),
    mute: toggle('Mute layer', 'muted'),
    solo: toggle('Solo layer', 'solo'),
    up: move('Move layer up', ArrowUp, 1),
    down: move('Move layer down', ArrowDown, -1),
    mergeDown: onLayer(
      { title: 'Merge layer down', icon: Merge },
      (layer) => merge('Merge layer down', (sequence) => mergeDown(sequence, layer)) && selectPlace(layer - 1),
    ),
    delete: onLayer(
      { title: 'Delete layer', icon: Trash2 },
      (layer) => editActive('Delete layer', (sequence) => removeLayer(sequence, layer)) && selectPlace(layer - 1),
    ),
    bake: {
      title: 'Bake layers and holds to keys',
      submenu,
      enabled: (sequence) => !isPlain(sequence),
      run: () => merge('Bake to keys', bake),
    },
  },
  'layers',
);

/** For a layer's row on the timeline. */
export const LAYER_MENU: readonly string[] = [
  ...['rename', 'mute', 'solo', 'up', 'down', 'mergeDown', 'delete'].map((name) => `layers.${name}`),
  '-',
  ...['add', 'addOverride', 'bake'].map((name) => `layers.${name}`),
];
