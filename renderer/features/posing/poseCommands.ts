import { blendToward, mirrorValues, resetChannels } from '@manikin/shared/edit/posing';
import { savePose } from '@manikin/shared/edit/savedPoses';
import { bakeFrame } from '@manikin/shared/evaluate/sample';
import type { ChannelValues, Rig } from '@manikin/shared/model/rig/rig';
import { pickValues } from '@manikin/shared/model/rig/structure';
import { BookmarkPlus } from 'lucide-react';
import { lazy } from 'react';
import type { Command } from '../../editor/command.ts';
import { openDialog } from '../../editor/dialogs.ts';
import { edit } from '../../editor/document.ts';
import { showPanel } from '../../editor/layout.ts';
import { notify } from '../../editor/notices.ts';
import { currentFrame, parkedFrame, pause, seek } from '../../editor/playback.ts';
import { poseTarget } from '../../editor/poseTarget.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { channelsInScope, type PoseScope, usePosing } from './state.ts';

const InBetweenDialog = lazy(() => import('./InBetweenDialog.tsx'));

function has(scope: PoseScope): () => boolean {
  return () => {
    const rig = activeSequence()?.rig;
    return rig !== undefined && channelsInScope(rig, scope).length > 0;
  };
}

function copy(scope: PoseScope, shortcut: string): Command {
  const run = (): void => {
    const sequence = activeSequence();
    if (!sequence) return;
    const values = pickValues(bakeFrame(sequence, parkedFrame()), channelsInScope(sequence.rig, scope));
    usePosing.setState({ clipboard: { rig: sequence.rig.id, values } });
    notify(`Copied the ${scope} at frame ${parkedFrame()}.`);
  };
  return {
    id: `pose.copy.${scope}`,
    title: `Copy ${scope}`,
    menu: 'Pose',
    group: 20,
    shortcuts: [shortcut],
    enabled: has(scope),
    run,
  };
}

function paste(
  id: string,
  title: string,
  shortcut: string,
  adapt: (rig: Rig, values: ChannelValues) => ChannelValues,
): Command {
  return {
    id,
    title,
    menu: 'Pose',
    group: 20,
    shortcuts: [shortcut],
    enabled: () => activeSequence() !== undefined && usePosing.getState().clipboard?.rig === activeSequence()?.rig.id,
    run: () =>
      editActive(title, (sequence) =>
        blendToward(
          sequence,
          poseTarget(),
          adapt(sequence.rig, usePosing.getState().clipboard?.values ?? new Map()),
          1,
        ),
      ),
  };
}

function reset(scope: PoseScope, title: string, shortcuts: readonly string[]): Command {
  const channelsOf = (rig: Rig): number[] =>
    channelsInScope(rig, scope).filter((channel) => {
      const { bone, kind } = rig.channels[channel];
      return bone >= 0 && (scope !== 'joint' || kind === 'rotate');
    });
  const run = (): boolean =>
    editActive(title, (sequence) => resetChannels(sequence, poseTarget(), channelsOf(sequence.rig)));
  return { id: `pose.reset.${scope}`, title, menu: 'Pose', group: 30, shortcuts, enabled: has(scope), run };
}

export const POSE_COMMANDS: readonly Command[] = [
  copy('pose', 'Mod+C'),
  copy('limb', 'Mod+Shift+C'),
  paste('pose.paste', 'Paste pose', 'Mod+V', (_, values) => values),
  paste('pose.pasteMirrored', 'Paste pose mirrored', 'Mod+Shift+V', mirrorValues),
  reset('joint', 'Reset rotation', ['Alt+R']),
  reset('limb', 'Reset limb', []),
  reset('pose', 'Reset pose', ['Alt+Shift+R']),
  {
    id: 'pose.inBetween',
    title: 'In-between…',
    menu: 'Pose',
    group: 30,
    shortcuts: ['Shift+E'],
    enabled: has('pose'),
    run(): void {
      pause();
      seek(currentFrame());
      openDialog(InBetweenDialog);
    },
  },
  {
    id: 'pose.save',
    title: 'Keep pose in the library',
    menu: 'Pose',
    group: 30,
    icon: BookmarkPlus,
    enabled: has('pose'),
    run(): void {
      const sequence = activeSequence();
      if (sequence && edit('Keep pose', (project) => savePose(project, sequence, parkedFrame()))) showPanel('poses');
    },
  },
];
