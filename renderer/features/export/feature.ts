import { hasFigure } from '@manikin/shared/model/sequence/sequence';
import { Upload } from 'lucide-react';
import { lazy } from 'react';
import { openDialog } from '../../editor/dialogs.ts';
import { committedProject } from '../../editor/document.ts';
import type { Feature } from '../../editor/features.ts';
import { RepeatProgress } from './RepeatProgress.tsx';

const ExportDialog = lazy(() => import('./ExportDialog.tsx'));
const EXPORTING = { menu: 'File', group: 30, enabled: () => committedProject().sequences.some(hasFigure) } as const;

async function exportAgain(): Promise<void> {
  if (committedProject().exports.length > 0) await (await import('./repeat.ts')).repeatExports();
  else openDialog(ExportDialog);
}

export const feature: Feature = {
  commands: [
    {
      ...EXPORTING,
      id: 'export.open',
      title: 'Export…',
      shortcuts: ['Mod+E'],
      icon: Upload,
      run: () => openDialog(ExportDialog),
    },
    { ...EXPORTING, id: 'export.repeat', title: 'Export again', shortcuts: ['Mod+Shift+E'], run: exportAgain },
  ],
  inspectorSections: [
    {
      title: 'Root motion',
      order: 70,
      startsOpen: false,
      shows: hasFigure,
      Component: lazy(() => import('./RootMotionSection.tsx')),
    },
  ],
  overlays: [RepeatProgress],
};
