import { range } from '@manikin/shared/base/math/scalar';
import { removeTransitions } from '@manikin/shared/edit/project';
import { changeConditional } from '@manikin/shared/edit/steering';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import {
  Circle,
  Gamepad2,
  Grid2x2,
  LocateFixed,
  Mountain,
  Pause,
  Rewind,
  Scan,
  Sparkles,
  Trash2,
  X,
} from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import type { Command } from '../../editor/command.ts';
import { useEditor } from '../../editor/createStore.ts';
import { openDialog } from '../../editor/dialogs.ts';
import { currentProject, edit } from '../../editor/document.ts';
import type { Feature } from '../../editor/features.ts';
import { useFloor } from '../../editor/floor.ts';
import { showPanel } from '../../editor/layout.ts';
import { togglePlaying, usePlayback } from '../../editor/playback.ts';
import { hasActiveFigure } from '../../editor/selection.ts';
import { elementsOf } from './elements.ts';
import {
  GRAPH_PANEL,
  graphSequences,
  isDriving,
  NUMBERED_SEQUENCES,
  selectedConditional,
  selectedTransition,
  useDrive,
} from './state.ts';

const SuggestDialog = lazy(() => import('./SuggestDialog.tsx'));
const PathLine = lazy(() => import('./PathLine.tsx'));
const Course = lazy(() => import('./Course.tsx'));
const DriveStatus = lazy(() => import('./DriveStatus.tsx'));

type Driving = typeof import('./driving.ts');
type DriveCommand = Omit<Command, 'menu' | 'group' | 'run'> & { run(driving: Driving): void };

function driveCommand({ run, ...command }: DriveCommand): Command {
  return {
    menu: 'Play',
    group: 60,
    submenu: 'While driving',
    enabled: isDriving,
    ...command,
    run: async () => run(await import('./driving.ts')),
  };
}

function numbered(index: number): Sequence | undefined {
  return elementsOf(currentProject(), graphSequences()).nodes[index]?.sequence;
}

function goToCommand(index: number): Command {
  return driveCommand({
    id: `graph.goTo${index + 1}`,
    title: `Go to sequence ${index + 1}`,
    shortcuts: [String(index + 1)],
    area: GRAPH_PANEL,
    enabled: () => isDriving() && numbered(index) !== undefined,
    run: ({ goTo }) => goTo(numbered(index) as Sequence),
  });
}

const showsPath = (): boolean => isDriving() && useFloor.getState().mode !== 'still';

const commands: Command[] = [
  {
    id: 'graph.suggest',
    title: 'Suggest transitions…',
    menu: 'Sequence',
    group: 60,
    icon: Sparkles,
    enabled: () => hasActiveFigure() && graphSequences().length > 1,
    run(): void {
      showPanel(GRAPH_PANEL);
      openDialog(SuggestDialog);
    },
  },
  {
    id: 'graph.deleteTransition',
    title: 'Delete transition',
    menu: 'Sequence',
    group: 60,
    icon: Trash2,
    shortcuts: ['Delete'],
    area: GRAPH_PANEL,
    enabled: () => (selectedTransition() ?? selectedConditional()) !== undefined,
    run(): void {
      const { id = '' } = selectedTransition() ?? selectedConditional() ?? {};
      edit('Delete transition', (project) => changeConditional(removeTransitions(project, [id]), id, null));
    },
  },
  {
    id: 'graph.newSpace',
    title: 'New blend space',
    menu: 'Sequence',
    group: 60,
    icon: Grid2x2,
    enabled: () => hasActiveFigure() && graphSequences().some((sequence) => loops(sequence) && !sequence.parts),
    async run(): Promise<void> {
      showPanel(GRAPH_PANEL);
      (await import('./editing.ts')).newSpace();
    },
  },
  driveCommand({
    id: 'graph.play',
    title: 'Play on the course',
    submenu: undefined,
    icon: Mountain,
    shortcuts: ['F5'],
    enabled: hasActiveFigure,
    checked: () => useDrive.getState().onCourse,
    run: ({ playOnCourse, stopDriving }) => (useDrive.getState().onCourse ? stopDriving() : playOnCourse()),
  }),
  driveCommand({
    id: 'graph.drive',
    title: 'Drive the graph',
    submenu: undefined,
    icon: Gamepad2,
    shortcuts: ['Shift+D'],
    enabled: hasActiveFigure,
    checked: isDriving,
    run: ({ startDriving, stopDriving }) => (isDriving() ? stopDriving() : startDriving()),
  }),
  driveCommand({
    id: 'graph.record',
    title: 'Record a drive to a new sequence',
    submenu: undefined,
    icon: Circle,
    enabled: hasActiveFigure,
    checked: () => useDrive.getState().recording,
    run: ({ toggleRecording }) => toggleRecording(),
  }),
  driveCommand({
    id: 'graph.paused',
    title: 'Pause the drive',
    icon: Pause,
    checked: () => isDriving() && !usePlayback.getState().playing,
    run: togglePlaying,
  }),
  driveCommand({
    id: 'graph.reverse',
    title: 'Drive in reverse',
    shortcuts: ['B'],
    area: GRAPH_PANEL,
    icon: Rewind,
    checked: () => useDrive.getState().reverse,
    run: () => useDrive.setState(({ reverse }) => ({ reverse: !reverse })),
  }),
  driveCommand({
    id: 'graph.cancel',
    title: 'Cancel the request',
    icon: X,
    shortcuts: ['Esc'],
    area: GRAPH_PANEL,
    enabled: () => {
      const { reports, target } = useDrive.getState();
      return isDriving() && (reports[target].wanted !== null || reports[target].status === 'halted');
    },
    run: ({ cancelRequest }) => cancelRequest(),
  }),
  driveCommand({
    id: 'graph.fitPath',
    title: 'Fit travelled path',
    icon: Scan,
    enabled: showsPath,
    run: ({ fitPath }) => fitPath(),
  }),
  driveCommand({
    id: 'graph.restartPath',
    title: 'Bring the figure back to the start',
    icon: LocateFixed,
    enabled: showsPath,
    run: ({ restartPath }) => restartPath(),
  }),
  ...range(NUMBERED_SEQUENCES).map(goToCommand),
];

function PathLayer(): ReactNode {
  return useEditor(showsPath) && <PathLine />;
}

function CourseLayer(): ReactNode {
  return useDrive(({ onCourse }) => onCourse) && <Course />;
}

function StatusOverlay(): ReactNode {
  return useEditor(isDriving) && <DriveStatus />;
}

export const feature: Feature = {
  commands,
  panels: [
    { id: GRAPH_PANEL, title: 'Graph', dock: 'bottom', order: 20, Component: lazy(() => import('./GraphPanel.tsx')) },
  ],
  sceneObjects: [PathLayer, CourseLayer],
  overlays: [StatusOverlay],
};
