import { IMPORTED_TYPES } from '@manikin/shared/formats/fileTypes';
import { isBuiltIn } from '@manikin/shared/model/rig/builtIn';
import type { RigLook } from '@manikin/shared/model/rig/rig';
import { hasFigure } from '@manikin/shared/model/sequence/sequence';
import { Bone, Import, Repeat } from 'lucide-react';
import { lazy } from 'react';
import { onEditorChange } from '../../editor/createStore.ts';
import { isDialogOpen, openDialog } from '../../editor/dialogs.ts';
import type { Feature } from '../../editor/features.ts';
import { activeSequence } from '../../editor/selection.ts';
import { type Opener, openByDialog, registerOpener } from '../files/index.ts';

const LoopDialog = lazy(() => import('./LoopDialog.tsx'));
const SetupDialog = lazy(() => import('./setup/SetupDialog.tsx'));
const RigSection = lazy(() => import('./RigSection.tsx'));

const OPENER: Opener = {
  name: 'Characters and motion capture',
  extensions: IMPORTED_TYPES.flatMap(({ extensions }) => extensions),
  open: async (files, fail) => (await import('./importFiles.ts')).importFiles(files, fail),
};
registerOpener(OPENER);

/** By their look, which a rig keeps through its set-up. */
const asked = new WeakSet<RigLook>();

function hasUnaskedDoubts(): boolean {
  const rig = activeSequence()?.rig;
  return rig?.doubts !== undefined && !asked.has(rig.look) && !isDialogOpen();
}

/** Opens Rig set-up the first time that a rig in doubt is shown, once whatever showed it has finished. */
function askAboutDoubts(): void {
  if (!hasUnaskedDoubts()) return;
  setTimeout(() => {
    const rig = activeSequence()?.rig;
    if (!rig || !hasUnaskedDoubts()) return;
    asked.add(rig.look);
    openDialog(SetupDialog);
  });
}

const ON_SEQUENCE = { menu: 'Sequence', group: 70 } as const;

export const feature: Feature = {
  commands: [
    {
      id: 'rigging.import',
      title: 'Import a character or motion capture…',
      menu: 'File',
      group: 10,
      shortcuts: ['Mod+I'],
      icon: Import,
      run: () => openByDialog(OPENER.extensions),
    },
    {
      ...ON_SEQUENCE,
      id: 'rigging.loop',
      title: 'Trim or make a loop…',
      icon: Repeat,
      enabled: () => (activeSequence()?.frameCount ?? 0) > 2,
      run: () => openDialog(LoopDialog),
    },
    {
      ...ON_SEQUENCE,
      id: 'rigging.setup',
      title: 'Rig set-up…',
      icon: Bone,
      enabled(): boolean {
        const rig = activeSequence()?.rig;
        return rig !== undefined && !isBuiltIn(rig);
      },
      run: () => openDialog(SetupDialog),
    },
  ],
  start: () => void onEditorChange(askAboutDoubts),
  inspectorSections: [{ title: 'Rig', order: 40, Component: RigSection, shows: hasFigure }],
};
