import { lazy } from 'react';
import type { Feature } from '../../editor/features.ts';
import { showPanel } from '../../editor/layout.ts';

export const feature: Feature = {
  panels: [
    {
      id: 'problems',
      title: 'Problems',
      dock: 'right',
      order: 30,
      Component: lazy(() => import('./ProblemsPanel.tsx')),
      Badge: lazy(() => import('./ProblemCount.tsx')),
    },
  ],
  commands: [
    {
      id: 'problems.next',
      title: 'Go to the next problem',
      menu: 'Sequence',
      group: 15,
      shortcuts: ['F8'],
      async run(): Promise<void> {
        showPanel('problems');
        await (await import('./listed.ts')).goToNextProblem();
      },
    },
  ],
};
