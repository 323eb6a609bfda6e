import { hasFigure } from '@manikin/shared/model/sequence/sequence';
import { lazy } from 'react';
import { openDialog } from '../../editor/dialogs.ts';
import type { Feature } from '../../editor/features.ts';
import { shownSequence } from '../../editor/stage.ts';

const CaptureDialog = lazy(() => import('./CaptureDialog.tsx'));

export const feature: Feature = {
  commands: [
    {
      id: 'capture.open',
      title: 'Export a GIF or a sprite sheet…',
      menu: 'File',
      group: 30,
      enabled: () => {
        const sequence = shownSequence();
        return sequence !== undefined && hasFigure(sequence);
      },
      run: () => openDialog(CaptureDialog),
    },
  ],
};
