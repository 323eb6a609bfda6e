import { insertKeys } from '@manikin/shared/edit/pose';
import { editSequence } from '@manikin/shared/edit/project';
import { gripWithOtherHand, otherHand } from '@manikin/shared/edit/propGrips';
import { propChannels, removeProp, seatProp, shareProp } from '@manikin/shared/edit/props';
import { SHAPE_NAMES } from '@manikin/shared/model/sequence/prop';
import { hasFigure, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { CopyPlus, Crosshair, DiamondPlus, Handshake, Sword, Trash2 } from 'lucide-react';
import { lazy } from 'react';
import { commandGroup, type SequenceCommand } from '../../editor/commands/group.ts';
import { unfoldSection } from '../../editor/controls/Section.tsx';
import { onEditorChange } from '../../editor/createStore.ts';
import { edit } from '../../editor/document.ts';
import type { Feature } from '../../editor/features.ts';
import { parkedFrame } from '../../editor/playback.ts';
import { selectedProp, selectProp } from '../../editor/selectedProp.ts';
import { editActive, selectedBone } from '../../editor/selection.ts';
import { addSpanRows } from '../../editor/spanRows.ts';
import { carryRows } from './carryRows.ts';
import { PropFigures } from './PropFigures.tsx';
import { PropHandles } from './PropHandles.tsx';
import { propAt, SECTION, useKeying } from './state.ts';

const submenu = 'Prop';

function changing(title: string, change: (sequence: Sequence, index: number) => Sequence): SequenceCommand {
  return {
    title,
    submenu,
    enabled: () => selectedProp() >= 0,
    run: () => editActive(title, (sequence) => change(sequence, selectedProp())),
  };
}

function shareWithAll({ rig, props }: Sequence): void {
  const prop = props[selectedProp()];
  edit(`Give ${prop.name} to every sequence`, (project) =>
    project.sequences
      .filter((each) => each.rig === rig)
      .reduce((shared, { id }) => editSequence(shared, id, (each) => shareProp(each, prop)), project),
  );
}

/** A prop that is selected shows in the inspector. It gives way to a joint. */
function followSelection(): void {
  let last = -1;
  onEditorChange(() => {
    const isNew = selectedProp() !== last;
    last = selectedProp();
    if (isNew) useKeying.setState({ keys: null });
    if (isNew && last >= 0) unfoldSection(SECTION);
    if (last >= 0 && selectedBone() >= 0) selectProp(-1);
  });
}

const shapeCommands = SHAPE_NAMES.map((name): [string, SequenceCommand] => [
  `attach${name}`,
  {
    title: `Attach a ${name.toLowerCase()}`,
    submenu,
    enabled: hasFigure,
    run: async () => (await import('./attach.ts')).attachShape(name),
  },
]);

const commands: Record<string, SequenceCommand> = {
  attachFile: {
    title: 'Attach a model…',
    submenu,
    icon: Sword,
    enabled: hasFigure,
    run: async () => (await import('./attach.ts')).attachFile(),
  },
  ...Object.fromEntries(shapeCommands),
  bothHands: {
    ...changing('Grip with the other hand', (sequence, index) => gripWithOtherHand(sequence, propAt(sequence, index))),
    icon: Handshake,
    enabled: (sequence) => selectedProp() >= 0 && otherHand(sequence, propAt(sequence, selectedProp())) >= 0,
  },
  key: {
    ...changing('Key the prop', (sequence, index) =>
      insertKeys(sequence, parkedFrame(), propChannels(sequence, index)),
    ),
    icon: DiamondPlus,
  },
  seat: {
    ...changing('Put the prop in its usual place', (sequence, index) => seatProp(sequence, propAt(sequence, index))),
    icon: Crosshair,
  },
  share: {
    title: "Give the prop to all this character's sequences",
    submenu,
    icon: CopyPlus,
    enabled: () => selectedProp() >= 0,
    run: shareWithAll,
  },
  delete: {
    title: 'Delete the prop',
    submenu,
    icon: Trash2,
    enabled: () => selectedProp() >= 0,
    run(): void {
      const index = selectedProp();
      if (editActive('Delete prop', (sequence) => removeProp(sequence, index))) selectProp(-1);
    },
  },
};

export const feature: Feature = {
  start(): void {
    followSelection();
    addSpanRows(carryRows);
  },
  figureObjects: [PropFigures],
  overlays: [PropHandles],
  inspectorSections: [
    {
      title: SECTION,
      order: 8,
      startsOpen: false,
      Component: lazy(() => import('./PropSection.tsx')),
      shows: hasFigure,
    },
  ],
  commands: commandGroup('Pose', 12, commands, 'props'),
};
