import { hasFigure, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { lazy } from 'react';
import { commandGroup } from '../../editor/commands/group.ts';
import { openDialog } from '../../editor/dialogs.ts';
import type { Feature } from '../../editor/features.ts';

const SmoothDialog = lazy(() => import('./SmoothDialog.tsx'));
const FollowDialog = lazy(() => import('./FollowDialog.tsx'));

const TOOL = { submenu: 'Clean up', enabled: (sequence: Sequence) => hasFigure(sequence) && sequence.frameCount > 1 };

export const feature: Feature = {
  commands: commandGroup(
    'Sequence',
    15,
    {
      smooth: { ...TOOL, title: 'Smooth…', run: () => openDialog(SmoothDialog) },
      followThrough: { ...TOOL, title: 'Follow-through…', run: () => openDialog(FollowDialog) },
    },
    'cleanup',
  ),
};
