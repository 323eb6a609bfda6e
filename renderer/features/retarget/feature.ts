import { ArrowRightLeft } from 'lucide-react';
import { lazy } from 'react';
import { openDialog } from '../../editor/dialogs.ts';
import type { Feature } from '../../editor/features.ts';
import { hasActiveFigure } from '../../editor/selection.ts';

const RetargetDialog = lazy(() => import('./RetargetDialog.tsx'));

export const feature: Feature = {
  commands: [
    {
      id: 'rigging.retarget',
      title: 'Retarget to another rig…',
      menu: 'Sequence',
      group: 70,
      icon: ArrowRightLeft,
      enabled: hasActiveFigure,
      run: () => openDialog(RetargetDialog),
    },
  ],
};
