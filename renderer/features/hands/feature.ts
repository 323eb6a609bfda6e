import { memoize } from '@manikin/shared/base/memoize';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { handsOf } from '@manikin/shared/tools/stance/handShapes';
import { lazy } from 'react';
import type { Feature } from '../../editor/features.ts';

const hasHands = memoize((rig: Rig) => handsOf(rig).length > 0);

export const feature: Feature = {
  inspectorSections: [
    {
      title: 'Hands',
      order: 11,
      shows: ({ rig }) => hasHands(rig),
      Component: lazy(() => import('./HandsSection.tsx')),
    },
  ],
};
