import { withoutPath } from '@manikin/shared/edit/path';
import { hasPlainPath } from '@manikin/shared/model/sequence/path';
import { hasFigure } from '@manikin/shared/model/sequence/sequence';
import { Eraser, Route, Waypoints } from 'lucide-react';
import { lazy } from 'react';
import { unfoldSection } from '../../editor/controls/Section.tsx';
import type { Feature } from '../../editor/features.ts';
import { useFloor } from '../../editor/floor.ts';
import { activeSequence, editActive, hasActiveFigure, selectBone } from '../../editor/selection.ts';
import PathHandles from './PathHandles.tsx';
import PathRibbon from './PathRibbon.tsx';
import { usePathTool } from './state.ts';

const ON_PATH = { menu: 'Sequence', group: 14, enabled: hasActiveFigure } as const;

function togglePathTool(): void {
  const isOn = !usePathTool.getState().isOn;
  usePathTool.setState({ isOn });
  if (!isOn) return;
  unfoldSection('Path');
  // A joint's rings would lie over the path's, and a figure that is kept in place has no path to show.
  selectBone(-1);
  if (useFloor.getState().mode === 'still') useFloor.setState({ mode: 'moving' });
}

export const feature: Feature = {
  sceneObjects: [PathRibbon],
  overlays: [PathHandles],
  viewportButtons: ['path.edit'],
  inspectorSections: [
    {
      title: 'Path',
      order: 5,
      startsOpen: false,
      Component: lazy(() => import('./PathSection.tsx')),
      shows: hasFigure,
    },
  ],
  commands: [
    {
      id: 'path.edit',
      title: 'Edit the path on the floor',
      menu: 'Pose',
      group: 10,
      shortcuts: ['H'],
      icon: Route,
      enabled: hasActiveFigure,
      checked: () => usePathTool.getState().isOn,
      run: togglePathTool,
    },
    {
      ...ON_PATH,
      id: 'path.extract',
      title: 'Extract path',
      shortcuts: ['Shift+H'],
      icon: Waypoints,
      run: async () => (await import('./extract.ts')).extractActivePath(),
    },
    {
      ...ON_PATH,
      id: 'path.clear',
      title: 'Clear path',
      icon: Eraser,
      enabled(): boolean {
        const sequence = activeSequence();
        return sequence !== undefined && !(hasPlainPath(sequence) && sequence.speed === 0);
      },
      run: () => editActive('Clear path', withoutPath),
    },
  ],
};
