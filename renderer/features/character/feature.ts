import { lazy } from 'react';
import type { Feature } from '../../editor/features.ts';

export const feature: Feature = {
  ModelFigure: lazy(() => import('./ModelFigure.tsx')),
};
