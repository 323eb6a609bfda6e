import { lacksTextures } from '@manikin/shared/model/rig/model';
import { ImagePlus } from 'lucide-react';
import { lazy } from 'react';
import { currentProject } from '../../editor/document.ts';
import type { Feature } from '../../editor/features.ts';

export const feature: Feature = {
  ModelFigure: lazy(() => import('./ModelFigure.tsx')),
  commands: [
    {
      id: 'character.findTextures',
      title: 'Find missing textures…',
      menu: 'File',
      group: 10,
      icon: ImagePlus,
      enabled: () => currentProject().rigs.some(lacksTextures),
      run: async () => (await import('./findTextures.ts')).findTextures(),
    },
  ],
  inspectorSections: [
    {
      title: 'Missing textures',
      order: 41,
      Component: lazy(() => import('./TexturesSection.tsx')),
      shows: ({ rig }) => lacksTextures(rig),
    },
  ],
};
