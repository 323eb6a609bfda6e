import { hasFigure } from '@manikin/shared/model/sequence/sequence';
import { lazy } from 'react';
import type { Feature } from '../../editor/features.ts';
import { LAYER_COMMANDS } from './commands.ts';

export const feature: Feature = {
  commands: LAYER_COMMANDS,
  inspectorSections: [
    {
      title: 'Layer',
      order: 9,
      shows: (sequence) => hasFigure(sequence) && sequence.layers.length > 0,
      Component: lazy(() => import('./LayerSection.tsx')),
    },
  ],
};
