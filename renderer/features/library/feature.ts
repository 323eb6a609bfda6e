import { duplicateSequence, removeSequence } from '@manikin/shared/edit/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { CopyPlus, House, Pencil, Plus, Trash2, Workflow } from 'lucide-react';
import { lazy } from 'react';
import { commandGroup } from '../../editor/commands/group.ts';
import { onEditorChange } from '../../editor/createStore.ts';
import { openDialog } from '../../editor/dialogs.ts';
import { currentProject, edit, useDocument } from '../../editor/document.ts';
import type { Feature } from '../../editor/features.ts';
import { showPanel } from '../../editor/layout.ts';
import { selectBone, selectedBone, selectSequence } from '../../editor/selection.ts';
import { Library } from './Library.tsx';
import { StartOverlay } from './StartOverlay.tsx';
import { openSampleProject, playLaunchSample } from './samples.ts';
import { hideStartScreen, useLibrary } from './state.ts';

const NewSequenceDialog = lazy(() => import('./NewSequenceDialog.tsx'));

function selectNeighbour(sequence: Sequence, step: number): void {
  const { sequences } = currentProject();
  const neighbour = sequences.at((sequences.indexOf(sequence) + step) % sequences.length);
  if (neighbour) selectSequence(neighbour.id);
}

function duplicate({ id }: Sequence): void {
  if (edit('Duplicate sequence', (project) => duplicateSequence(project, id)))
    selectSequence(currentProject().sequences.at(-1)?.id ?? id);
}

function rename({ id }: Sequence): void {
  showPanel('library');
  useLibrary.setState({ renaming: id });
}

function remove(sequence: Sequence): void {
  selectNeighbour(sequence, sequence === currentProject().sequences.at(-1) ? -1 : 1);
  edit('Delete sequence', (project) => removeSequence(project, sequence.id));
}

function toggleStartScreen(): void {
  const { startScreenShown } = useLibrary.getState();
  selectBone(-1);
  useLibrary.setState({ startScreenShown: !startScreenShown });
}

export const feature: Feature = {
  start(): void {
    playLaunchSample();
    useDocument.subscribe(hideStartScreen);
    onEditorChange(() => selectedBone() >= 0 && hideStartScreen());
  },
  overlays: [StartOverlay],
  panels: [{ id: 'library', title: 'Sequences', dock: 'left', order: 0, Component: Library }],
  commands: [
    {
      id: 'library.start',
      title: 'Start screen',
      menu: 'Help',
      group: 0,
      icon: House,
      checked: () => useLibrary.getState().startScreenShown,
      run: toggleStartScreen,
    },
    {
      id: 'library.sampleProject',
      title: 'Open the sample project',
      menu: 'Help',
      group: 0,
      icon: Workflow,
      run: openSampleProject,
    },
    {
      id: 'library.new',
      title: 'New sequence…',
      menu: 'Sequence',
      group: 0,
      shortcuts: ['Mod+N', 'N'],
      icon: Plus,
      run: () => openDialog(NewSequenceDialog),
    },
    ...commandGroup(
      'Sequence',
      0,
      {
        duplicate: {
          title: 'Duplicate sequence',
          shortcuts: ['Mod+D'],
          area: 'library',
          icon: CopyPlus,
          run: duplicate,
        },
        rename: { title: 'Rename sequence', shortcuts: ['F2'], icon: Pencil, run: rename },
        delete: { title: 'Delete sequence', shortcuts: ['Delete'], area: 'library', icon: Trash2, run: remove },
        previous: {
          title: 'Previous sequence',
          shortcuts: ['Alt+Up'],
          repeats: true,
          run: (sequence) => selectNeighbour(sequence, -1),
        },
        next: {
          title: 'Next sequence',
          shortcuts: ['Alt+Down'],
          repeats: true,
          run: (sequence) => selectNeighbour(sequence, 1),
        },
      },
      'library',
    ),
  ],
};
