import { PersonStanding } from 'lucide-react';
import { lazy } from 'react';
import { openDialog } from '../../editor/dialogs.ts';
import type { Feature } from '../../editor/features.ts';

const GaitDialog = lazy(() => import('./GaitDialog.tsx'));

export const feature: Feature = {
  commands: [
    {
      id: 'gait.new',
      title: 'New gait…',
      menu: 'Sequence',
      group: 0,
      shortcuts: ['Mod+G'],
      icon: PersonStanding,
      run: () => openDialog(GaitDialog),
    },
  ],
};
