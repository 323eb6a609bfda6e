import { PersonStanding, SlidersHorizontal } from 'lucide-react';
import { createElement, lazy, type ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { type DialogProps, openDialog } from '../../editor/dialogs.ts';
import type { Feature } from '../../editor/features.ts';
import { activeSequence } from '../../editor/selection.ts';

const GaitDialog = lazy(() => import('./GaitDialog.tsx'));

const NewGait = (props: DialogProps): ReactNode => createElement(GaitDialog, { ...props, remakes: false });
const GaitSettings = (props: DialogProps): ReactNode => createElement(GaitDialog, { ...props, remakes: true });

export const feature: Feature = {
  commands: [
    {
      id: 'gait.new',
      title: 'New gait…',
      menu: 'Sequence',
      group: 0,
      shortcuts: ['Mod+G'],
      icon: PersonStanding,
      run: () => openDialog(NewGait),
    },
    {
      id: 'gait.settings',
      title: 'Gait settings…',
      menu: 'Sequence',
      group: 0,
      shortcuts: ['Alt+G'],
      icon: SlidersHorizontal,
      enabled: () => activeSequence()?.gait !== undefined,
      run: () => openDialog(GaitSettings),
    },
  ],
  inspectorSections: [
    {
      title: 'Gait',
      order: 1,
      shows: ({ gait }) => gait !== undefined,
      Component: () => createElement(CommandButton, { id: 'gait.settings', label: 'Gait settings…' }),
    },
  ],
};
