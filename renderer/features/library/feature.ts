import { plural } from '@manikin/shared/base/text';
import { duplicateSequence } from '@manikin/shared/edit/project';
import { compareFileNames } from '@manikin/shared/formats/common/fileRules';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { CopyPlus, FolderPlus, House, Pencil, Plus, Trash2, Workflow } from 'lucide-react';
import { lazy } from 'react';
import type { Command } from '../../editor/command.ts';
import { commandGroup } from '../../editor/commands/group.ts';
import { onEditorChange } from '../../editor/createStore.ts';
import { openDialog } from '../../editor/dialogs.ts';
import { committedProject, currentProject, edit, useDocument } from '../../editor/document.ts';
import type { Feature } from '../../editor/features.ts';
import { poseSource } from '../../editor/playback.ts';
import { activeSequence, selectBone, selectedBone, selectSequence } from '../../editor/selection.ts';
import {
  deleteChosen,
  followActiveSequence,
  moveChosenTo,
  newFolder,
  pickAllShown,
  selectNeighbour,
  startRenaming,
} from './actions.ts';
import { Library, MOVE_SUBMENU } from './Library.tsx';
import { StartOverlay } from './StartOverlay.tsx';
import { openSampleProject, playLaunchSample } from './samples.ts';
import { chosenSequences, cursorRow, hideStartScreen, useLibrary } from './state.ts';

const NewSequenceDialog = lazy(() => import('./NewSequenceDialog.tsx'));

const PLACE = { menu: 'Sequence', group: 0 } as const;

function duplicate({ id }: Sequence): void {
  if (edit('Duplicate sequence', (project) => duplicateSequence(project, id)))
    selectSequence(currentProject().sequences.at(-1)?.id ?? id);
}

function hasChosen(): boolean {
  return chosenSequences().length > 0;
}

/** These act on the row under the cursor, and are named for it. */
function rowCommands(): Command[] {
  const isFolder = cursorRow()?.kind === 'folder';
  const count = chosenSequences().length;
  const noun = isFolder ? 'folder' : 'sequence';
  return [
    {
      ...PLACE,
      id: 'library.rename',
      title: `Rename ${noun}`,
      shortcuts: ['F2'],
      icon: Pencil,
      enabled: () => isFolder || activeSequence() !== undefined,
      run: startRenaming,
    },
    {
      ...PLACE,
      id: 'library.delete',
      title: `Delete ${count > 1 ? plural(count, noun) : noun}`,
      shortcuts: ['Delete'],
      area: 'library',
      icon: Trash2,
      enabled: () => isFolder || count > 0,
      run: deleteChosen,
    },
  ];
}

function moveCommands(): Command[] {
  const move = { ...PLACE, submenu: MOVE_SUBMENU, enabled: hasChosen };
  const names = committedProject()
    .folders.map(({ name }) => name)
    .sort(compareFileNames);
  return [
    {
      ...move,
      id: 'library.moveToNew',
      title: 'Into a new folder',
      shortcuts: ['Mod+Shift+G'],
      run: () => newFolder(true),
    },
    ...names.map((name, at) => ({
      ...move,
      id: `library.moveTo${at + 1}`,
      title: `Into ${name}`,
      run: () => moveChosenTo(name),
    })),
    { ...move, id: 'library.moveOut', title: 'Out of its folder', run: () => moveChosenTo(null) },
  ];
}

function toggleStartScreen(): void {
  const { startScreenShown } = useLibrary.getState();
  selectBone(-1);
  useLibrary.setState({ startScreenShown: !startScreenShown });
}

const COMMANDS: readonly Command[] = [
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
  { ...PLACE, id: 'library.newFolder', title: 'New folder', icon: FolderPlus, run: () => newFolder(false) },
  ...commandGroup(
    'Sequence',
    0,
    {
      duplicate: {
        title: 'Duplicate sequence',
        shortcuts: ['Mod+D'],
        area: 'library',
        icon: CopyPlus,
        enabled: () => cursorRow()?.kind === 'sequence',
        run: duplicate,
      },
      selectAll: { title: 'Select all sequences', shortcuts: ['Mod+A'], area: 'library', run: pickAllShown },
      previous: {
        title: 'Previous sequence',
        shortcuts: ['Alt+Up'],
        repeats: true,
        run: () => selectNeighbour(-1),
      },
      next: {
        title: 'Next sequence',
        shortcuts: ['Alt+Down'],
        repeats: true,
        run: () => selectNeighbour(1),
      },
    },
    'library',
  ),
];

let listed: { inputs: readonly unknown[]; commands: Command[] } | undefined;

/** Every button asks for the table after each change to any store. */
function commands(): Command[] {
  const inputs = [committedProject(), useLibrary.getState(), activeSequence()?.id];
  if (!listed?.inputs.every((input, at) => input === inputs[at])) {
    listed = { inputs, commands: [...COMMANDS, ...rowCommands(), ...moveCommands()] };
  }
  return listed.commands;
}

export const feature: Feature = {
  start(): void {
    playLaunchSample();
    followActiveSequence();
    useDocument.subscribe(hideStartScreen);
    onEditorChange(() => (selectedBone() >= 0 || poseSource()) && hideStartScreen());
  },
  overlays: [StartOverlay],
  panels: [{ id: 'library', title: 'Sequences', dock: 'left', order: 0, Component: Library }],
  get commands(): Command[] {
    return commands();
  },
};
