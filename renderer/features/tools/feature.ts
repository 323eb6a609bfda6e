import { wrap } from '@manikin/shared/base/math/scalar';
import { setLinked } from '@manikin/shared/edit/link';
import { buildSecondHalf, mirrorSequence } from '@manikin/shared/edit/mirrorSequence';
import { reverseSequence } from '@manikin/shared/edit/reverse';
import { shiftLoopStart } from '@manikin/shared/edit/shift';
import type { LimbKind } from '@manikin/shared/model/rig/rig';
import { keyCountOf, loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';
import { FlipHorizontal2, Rewind } from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import { commandGroup, type SequenceCommand } from '../../editor/commands/group.ts';
import { type DialogProps, openDialog } from '../../editor/dialogs.ts';
import { editEvenCycle } from '../../editor/evenCycle.ts';
import type { Feature } from '../../editor/features.ts';
import { editFrames } from '../../editor/followEdits.ts';
import { currentFrame } from '../../editor/playback.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { hasLimbs, othersOnRig, useLinkSource } from './cycle.ts';

function reverse(sequence: Sequence): void {
  editFrames('Reverse sequence', reverseSequence, (frame) => intervalCount(sequence) - frame);
}

function startLoopHere({ frameCount }: Sequence): void {
  const start = currentFrame();
  editFrames(
    'Shift loop start',
    (sequence) => shiftLoopStart(sequence, start),
    (frame) => wrap(frame - start, frameCount),
  );
}

function dialog(
  title: string,
  load: () => Promise<{ default: ComponentType<DialogProps> }>,
  enabled: (sequence: Sequence) => boolean,
): SequenceCommand {
  const Component = lazy(load);
  return { title, enabled, run: () => openDialog(Component) };
}

function link(kind: LimbKind): SequenceCommand {
  return {
    title: `Link ${kind}s`,
    submenu: 'Split cycle',
    enabled: (sequence) => sequence.link !== null && hasLimbs(sequence, kind),
    checked: () => activeSequence()?.link?.[kind] ?? false,
    run(sequence): void {
      const linked = !sequence.link?.[kind];
      const { side } = useLinkSource.getState();
      editActive(`${linked ? 'Link' : 'Unlink'} ${kind}s`, (each) => setLinked(each, kind, linked, side));
    },
  };
}

const hasPartner = (sequence: Sequence): boolean => othersOnRig(sequence).length > 0;

const TIMING_TOOLS: Record<string, SequenceCommand> = {
  mirror: {
    title: 'Mirror sequence',
    icon: FlipHorizontal2,
    enabled: ({ rig }) => rig.mirror.length > 0,
    run: () => editActive('Mirror sequence', mirrorSequence),
  },
  reverse: { title: 'Reverse sequence', icon: Rewind, run: reverse },
  startHere: { title: 'Start the loop at this frame', enabled: loops, run: startLoopHere },
  shift: dialog('Shift the loop or a limb…', () => import('./ShiftDialog.tsx'), loops),
  subdivide: dialog(
    'Subdivide frames…',
    () => import('./SubdivideDialog.tsx'),
    (sequence) => intervalCount(sequence) > 0,
  ),
  resample: dialog(
    'Resample…',
    () => import('./ResampleDialog.tsx'),
    () => true,
  ),
  reduce: dialog(
    'Reduce keys…',
    () => import('./ReduceDialog.tsx'),
    (sequence) => keyCountOf(sequence) > 0,
  ),
};

const COMBINING_TOOLS: Record<string, SequenceCommand> = {
  takeLimbs: dialog(
    'Take limbs from another sequence…',
    () => import('./TakeLimbsDialog.tsx'),
    (sequence) => sequence.rig.limbs.length > 0 && hasPartner(sequence),
  ),
  blend: dialog('Blend with another sequence…', () => import('./BlendDialog.tsx'), hasPartner),
  linkArms: link('arm'),
  linkLegs: link('leg'),
  secondHalf: {
    title: 'Build the second half from the first',
    submenu: 'Split cycle',
    enabled: (sequence) => loops(sequence) && sequence.rig.mirror.length > 0,
    run: (sequence) => editEvenCycle(sequence, 'Build second half', buildSecondHalf),
  },
};

export const feature: Feature = {
  panels: [
    { id: 'cycle', title: 'Cycle', dock: 'right', order: 20, Component: lazy(() => import('./CyclePanel.tsx')) },
  ],
  commands: [
    ...commandGroup('Sequence', 30, TIMING_TOOLS, 'tools'),
    ...commandGroup('Sequence', 35, COMBINING_TOOLS, 'tools'),
  ],
};
