import { hasFigure } from '@manikin/shared/model/sequence/sequence';
import { Weight } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { commandGroup } from '../../editor/commands/group.ts';
import { openDialog } from '../../editor/dialogs.ts';
import type { Feature } from '../../editor/features.ts';
import { useArcPreview, useWeightGuide } from './state.ts';

const ArcDialog = lazy(() => import('./ArcDialog.tsx'));
const WeightGuide = lazy(() => import('./WeightGuide.tsx'));

function WeightOverlay(): ReactNode {
  const [{ shown }, { open }] = [useWeightGuide(), useArcPreview()];
  return <Suspense>{(shown || open) && <WeightGuide />}</Suspense>;
}

export const feature: Feature = {
  overlays: [WeightOverlay],
  viewportButtons: ['weight.show'],
  commands: [
    {
      id: 'weight.show',
      title: 'Centre of mass',
      menu: 'View',
      group: 30,
      icon: Weight,
      checked: () => useWeightGuide.getState().shown,
      run: () => useWeightGuide.setState(({ shown }) => ({ shown: !shown })),
    },
    ...commandGroup(
      'Sequence',
      15,
      {
        fixArc: {
          title: 'Fix the arc…',
          submenu: 'Clean up',
          enabled: (sequence) => hasFigure(sequence) && sequence.frameCount > 2,
          run: () => openDialog(ArcDialog),
        },
      },
      'weight',
    ),
  ],
};
