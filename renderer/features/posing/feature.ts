import { wrap } from '@manikin/shared/base/math/scalar';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { jointOf, joints, oppositeBone, subtree } from '@manikin/shared/model/rig/structure';
import { Layers2, Move, Rotate3d, Spline } from 'lucide-react';
import { lazy } from 'react';
import type { Command } from '../../editor/command.ts';
import type { Feature } from '../../editor/features.ts';
import { activeSequence, hasActiveFigure, selectBone, selectedBone } from '../../editor/selection.ts';
import { Handles } from './Handles.tsx';
import { OnionSkins } from './OnionSkins.tsx';
import { POSE_COMMANDS } from './poseCommands.ts';
import { useGuides, usePosing } from './state.ts';
import { TargetChip } from './TargetChip.tsx';
import { Trails } from './Trails.tsx';

function tool(name: 'rotate' | 'move', title: string, shortcuts: readonly string[], icon: Command['icon']): Command {
  const checked = (): boolean => usePosing.getState().tool === name;
  return {
    id: `pose.${name}Tool`,
    title,
    menu: 'Pose',
    group: 10,
    shortcuts,
    icon,
    checked,
    run: () => usePosing.setState({ tool: name }),
  };
}

function guide(name: 'onionSkins' | 'trails', title: string, shortcut: string, icon: Command['icon']): Command {
  return {
    id: `view.${name}`,
    title,
    menu: 'View',
    group: 30,
    shortcuts: [shortcut],
    icon,
    checked: () => useGuides.getState()[name],
    run: () => useGuides.setState((guides) => ({ [name]: !guides[name] })),
  };
}

/** With nothing selected, each of these starts at the body. */
function select(
  id: string,
  title: string,
  shortcut: string,
  next: (rig: Rig, bone: number) => number | undefined,
): Command {
  return {
    id: `select.${id}`,
    title,
    menu: 'Pose',
    group: 50,
    submenu: 'Select',
    shortcuts: [shortcut],
    enabled: hasActiveFigure,
    run(): void {
      const rig = activeSequence()?.rig;
      const bone = rig && (selectedBone() < 0 ? rig.body : next(rig, selectedBone()));
      if (bone !== undefined && bone >= 0) selectBone(bone);
    },
  };
}

function neighbour(rig: Rig, bone: number, step: number): number {
  const all = joints(rig);
  return all[wrap(all.indexOf(bone) + step, all.length)];
}

export const feature: Feature = {
  sceneObjects: [OnionSkins],
  overlays: [Trails, Handles, TargetChip],
  viewportButtons: ['pose.rotateTool', 'pose.moveTool', 'pose.pinFeet', 'view.onionSkins', 'view.trails'],
  panels: [
    { id: 'poses', title: 'Poses', dock: 'left', order: 10, Component: lazy(() => import('./PoseLibrary.tsx')) },
  ],
  commands: [
    tool('rotate', 'Rotate tool', ['R', 'E'], Rotate3d),
    tool('move', 'Move tool (IK)', ['G', 'W'], Move),
    ...POSE_COMMANDS,
    select('parent', 'Select parent', '[', (rig, bone) => jointOf(rig, rig.bones[bone].parent)),
    select('child', 'Select child', ']', (rig, bone) =>
      subtree(rig, bone).find((each) => each !== bone && jointOf(rig, each) === each),
    ),
    select('opposite', 'Select opposite', 'Mod+Shift+M', oppositeBone),
    select('previous', 'Select previous joint', 'PageUp', (rig, bone) => neighbour(rig, bone, -1)),
    select('next', 'Select next joint', 'PageDown', (rig, bone) => neighbour(rig, bone, 1)),
    {
      id: 'select.none',
      title: 'Select no joint',
      menu: 'Pose',
      group: 50,
      submenu: 'Select',
      shortcuts: ['Alt+A'],
      enabled: () => selectedBone() >= 0,
      run: () => selectBone(-1),
    },
    guide('onionSkins', 'Onion skins', 'O', Layers2),
    guide('trails', 'Motion trails', 'T', Spline),
  ],
};
