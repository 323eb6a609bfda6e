import { wrap } from '@manikin/shared/base/math/scalar';
import { channelsByBone } from '@manikin/shared/model/rig/structure';
import { keyAfter, keyAtOrBefore } from '@manikin/shared/model/sequence/track';
import { firstPoseChannel } from '@manikin/shared/model/sequence/trackLayout';
import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Keyboard,
  Play,
  Redo2,
  Repeat,
  Search,
  SkipBack,
  SkipForward,
  Undo2,
} from 'lucide-react';
import { lazy } from 'react';
import type { Command } from '../../editor/command.ts';
import { openDialog } from '../../editor/dialogs.ts';
import { committedProject, redoEdit, undoEdit, useDocument } from '../../editor/document.ts';
import type { Feature } from '../../editor/features.ts';
import {
  currentFrame,
  pause,
  seek,
  setPoseSource,
  togglePlaying,
  useLooping,
  usePlayback,
} from '../../editor/playback.ts';
import { activeLayer } from '../../editor/poseTarget.ts';
import { activeSequence, selectedBone, selectSequence } from '../../editor/selection.ts';
import { shownRig } from '../../editor/stage.ts';

const Palette = lazy(() => import('./Palette.tsx'));
const ShortcutSheet = lazy(() => import('./ShortcutSheet.tsx'));

/** Undoing out of sight would be a surprise, so the one sequence that a step changes is shown. */
function showingTheChange(step: () => void): void {
  const before = new Set(committedProject().sequences);
  step();
  const changed = committedProject().sequences.filter((sequence) => !before.has(sequence));
  if (changed.length === 1) selectSequence(changed[0].id);
}

/** The nearest key of the selected joint, or of any, on the active layer in one direction. It wraps around the ends. */
function neighbouringKey(direction: 1 | -1): number {
  const sequence = activeSequence();
  const { rig, tracks = [], frameCount = 1 } = sequence ?? {};
  const first = sequence ? firstPoseChannel(sequence, activeLayer()) : 0;
  const shown = first > 0 && rig ? tracks.slice(first, first + rig.channels.length + 1) : tracks;
  const channels = rig && channelsByBone(rig)[selectedBone()];
  const here = currentFrame();
  const steps = (channels?.map((channel) => shown[channel]) ?? shown).map((track) => {
    const key =
      direction === 1
        ? (keyAfter(track, here) ?? keyAfter(track, -1))
        : (keyAtOrBefore(track, here - 1) ?? keyAtOrBefore(track, frameCount));
    return (key && wrap((key.frame - here) * direction, frameCount)) || frameCount;
  });
  return here + direction * Math.min(frameCount, ...steps);
}

function goTo(id: string, title: string, shortcut: string, icon: Command['icon'], frame: () => number): Command {
  return {
    id,
    title,
    menu: 'Play',
    group: 20,
    shortcuts: [shortcut],
    repeats: true,
    icon,
    enabled: () => activeSequence() !== undefined,
    run(): void {
      setPoseSource(null);
      pause();
      seek(wrap(frame(), activeSequence()?.frameCount ?? 1));
    },
  };
}

export const feature: Feature = {
  commands: [
    {
      id: 'edit.undo',
      title: 'Undo',
      menu: 'Edit',
      group: 0,
      shortcuts: ['Mod+Z'],
      repeats: true,
      icon: Undo2,
      enabled: () => useDocument.getState().history.past !== null,
      run: () => showingTheChange(undoEdit),
    },
    {
      id: 'edit.redo',
      title: 'Redo',
      menu: 'Edit',
      group: 0,
      shortcuts: ['Mod+Shift+Z', 'Mod+Y'],
      repeats: true,
      icon: Redo2,
      enabled: () => useDocument.getState().history.future !== null,
      run: () => showingTheChange(redoEdit),
    },
    {
      id: 'play.toggle',
      title: 'Play or pause',
      menu: 'Play',
      group: 10,
      shortcuts: ['Space'],
      icon: Play,
      enabled: () => shownRig() !== undefined,
      run: togglePlaying,
    },
    {
      id: 'play.loop',
      title: 'Loop playback',
      menu: 'Play',
      group: 10,
      shortcuts: ['L'],
      icon: Repeat,
      checked: () => useLooping.getState().looping,
      run: () => useLooping.setState(({ looping }) => ({ looping: !looping })),
    },
    goTo('play.previousFrame', 'Previous frame', 'Left', ChevronLeft, () => currentFrame() - 1),
    goTo('play.nextFrame', 'Next frame', 'Right', ChevronRight, () => currentFrame() + 1),
    goTo('play.previousKey', 'Previous key', ',', SkipBack, () => neighbouringKey(-1)),
    goTo('play.nextKey', 'Next key', '.', SkipForward, () => neighbouringKey(1)),
    goTo('play.start', 'Go to start', 'Home', ChevronFirst, () => usePlayback.getState().range?.start ?? 0),
    goTo('play.end', 'Go to end', 'End', ChevronLast, () => usePlayback.getState().range?.end ?? -1),
    {
      id: 'help.palette',
      title: 'Find a command…',
      menu: 'Help',
      group: 10,
      shortcuts: ['Mod+K', 'F3'],
      icon: Search,
      run: () => openDialog(Palette),
    },
    {
      id: 'help.shortcuts',
      title: 'Keyboard shortcuts',
      menu: 'Help',
      group: 10,
      shortcuts: ['?', 'F1'],
      icon: Keyboard,
      run: () => openDialog(ShortcutSheet),
    },
  ],
};
