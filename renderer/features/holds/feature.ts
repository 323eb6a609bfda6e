import { removeHolds, retakeHold } from '@manikin/shared/edit/holds';
import { holdChannels, withAnchor } from '@manikin/shared/edit/holdTargets';
import { hasPinnedFeet } from '@manikin/shared/edit/pinFeet';
import { insertKeys } from '@manikin/shared/edit/pose';
import { limbOf } from '@manikin/shared/model/rig/structure';
import { isFoothold } from '@manikin/shared/model/sequence/hold';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Anchor, ArrowDownToLine, Crosshair, DiamondPlus, Pin, Trash2 } from 'lucide-react';
import { lazy } from 'react';
import { commandGroup, type SequenceCommand } from '../../editor/commands/group.ts';
import { unfoldSection } from '../../editor/controls/Section.tsx';
import { onEditorChange } from '../../editor/createStore.ts';
import type { Feature } from '../../editor/features.ts';
import { showPanel } from '../../editor/layout.ts';
import { parkedFrame } from '../../editor/playback.ts';
import { selectedHold, selectHold } from '../../editor/selectedHold.ts';
import { activeSequence, editActive, selectedBone } from '../../editor/selection.ts';
import { addSpanRows } from '../../editor/spanRows.ts';
import { holdJoint, selectedJoint, type TargetKind, togglePins } from './actions.ts';
import { holdRows } from './holdRows.ts';
import { SECTION, useKeying } from './state.ts';
import { TargetHandles } from './TargetHandles.tsx';

const submenu = 'Hold';

function adding(title: string, kind?: TargetKind): SequenceCommand {
  return {
    title,
    submenu,
    enabled: ({ rig }) => selectedJoint(rig) !== undefined,
    run(sequence): void {
      const held = selectedJoint(sequence.rig);
      if (held) holdJoint(sequence, held, kind);
    },
  };
}

function changing(title: string, change: (sequence: Sequence, index: number) => Sequence): SequenceCommand {
  return {
    title,
    submenu,
    enabled: () => selectedHold() >= 0,
    run: () => editActive(title, (sequence) => change(sequence, selectedHold())),
  };
}

function onFloor(sequence: Sequence, index: number): Sequence {
  const [x, , z] = sequence.holds[index].anchor.position;
  return withAnchor(sequence, index, { position: [x, 0, z] });
}

/** A hold that is selected shows in the inspector. It gives way to a joint of another limb. */
function followSelection(): void {
  let [hold, bone] = [-1, -1];
  onEditorChange(() => {
    const [isNewHold, isNewBone] = [selectedHold() !== hold, selectedBone() !== bone];
    [hold, bone] = [selectedHold(), selectedBone()];
    const sequence = activeSequence();
    if (isNewHold) {
      useKeying.setState({ keys: null });
      if (hold >= 0) unfoldSection(SECTION);
    } else if (isNewBone && sequence && hold >= 0 && bone >= 0) {
      const { rig, holds } = sequence;
      if (limbOf(rig, bone) !== rig.limbs[holds[hold].limb]) selectHold(-1);
    }
  });
}

const pinFeet: SequenceCommand = {
  title: 'Pin feet while the body moves',
  shortcuts: ['P'],
  icon: Pin,
  enabled: ({ rig }) => rig.limbs.some(({ contacts }) => contacts.length > 0),
  checked(): boolean {
    const sequence = activeSequence();
    return sequence !== undefined && hasPinnedFeet(sequence, parkedFrame());
  },
  run: togglePins,
};

const holdCommands: Record<string, SequenceCommand> = {
  add: { ...adding('Hold the selected limb'), shortcuts: ['J'], icon: Anchor },
  toGround: adding('Hold to the ground', 'ground'),
  toPoint: adding('Hold to a point', 'point'),
  toBone: adding('Hold to the nearest bone', 'bone'),
  toProp: {
    ...adding('Hold to the nearest prop', 'prop'),
    enabled: ({ rig, props }) => props.length > 0 && selectedJoint(rig) !== undefined,
  },
  edit: {
    title: 'Show the hold in the inspector',
    submenu,
    enabled: () => selectedHold() >= 0,
    run(): void {
      showPanel('inspector');
      unfoldSection(SECTION);
    },
  },
  key: {
    ...changing('Key the target', (sequence, index) =>
      insertKeys(sequence, parkedFrame(), holdChannels(sequence, index)),
    ),
    shortcuts: ['K'],
    icon: DiamondPlus,
  },
  retake: {
    ...changing('Take the target from the keys', (sequence, index) => retakeHold(sequence, index, parkedFrame())),
    icon: Crosshair,
  },
  toFloor: {
    ...changing('Put the footprint on the floor', onFloor),
    icon: ArrowDownToLine,
    enabled({ rig, holds }): boolean {
      const hold = holds[selectedHold()];
      return hold !== undefined && isFoothold(rig, hold) && hold.anchor.position[1] !== 0;
    },
  },
  delete: {
    title: 'Delete the hold',
    submenu,
    icon: Trash2,
    enabled: () => selectedHold() >= 0,
    run(): void {
      const index = selectedHold();
      if (editActive('Delete hold', (sequence) => removeHolds(sequence, (_, each) => each === index))) selectHold(-1);
    },
  },
};

export const feature: Feature = {
  start(): void {
    followSelection();
    addSpanRows(holdRows);
  },
  overlays: [TargetHandles],
  inspectorSections: [
    {
      title: SECTION,
      order: 7,
      startsOpen: false,
      Component: lazy(() => import('./HoldSection.tsx')),
      shows: ({ rig }) => rig.limbs.length > 0,
    },
  ],
  commands: [...commandGroup('Pose', 10, { pinFeet }, 'pose'), ...commandGroup('Pose', 12, holdCommands, 'holds')],
};
