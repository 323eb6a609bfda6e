import { range } from '@manikin/shared/base/math/scalar';
import { evenFrameDurations } from '@manikin/shared/edit/frameDuration';
import {
  deleteFrames,
  duplicateFrame,
  framesAfterDeletion,
  framesAfterInsertion,
  insertFrame,
} from '@manikin/shared/edit/frames';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';
import { BetweenVerticalStart, CopyPlus, SquareMinus } from 'lucide-react';
import { lazy } from 'react';
import type { Command } from '../../../editor/command.ts';
import { commandGroup } from '../../../editor/commands/group.ts';
import { openDialog } from '../../../editor/dialogs.ts';
import { editFrames } from '../../../editor/followEdits.ts';
import { currentFrame, playRange, seek, setPlayRange, usePlayback } from '../../../editor/playback.ts';
import { editActive } from '../../../editor/selection.ts';
import { selectedExtent } from '../model/selection.ts';
import { TIMELINE } from '../model/state.ts';

const FrameDurationDialog = lazy(() => import('../dialogs/FrameDurationDialog.tsx'));

function hasRange(): boolean {
  return usePlayback.getState().range !== null;
}

/** Adds a frame after the current one, and goes to it. */
function addFrame(label: string, add: (sequence: Sequence, frame: number) => Sequence, sequence: Sequence): void {
  const frame = currentFrame();
  const map = framesAfterInsertion(sequence, frame);
  if (editFrames(label, (each) => add(each, frame), map)) seek(map(frame) + 1);
}

function deleteCurrentFrame(sequence: Sequence): void {
  const frames = [currentFrame()];
  editFrames('Delete frame', (each) => deleteFrames(each, frames), framesAfterDeletion(sequence, frames));
}

function deleteRange(active: Sequence): void {
  const { start, end } = playRange(active);
  const frames = range(end - start + 1).map((index) => start + index);
  // Every frame of the range goes to one place, which ends the range.
  const before = Math.max(start - 1, 0);
  editFrames(
    'Delete frames',
    (sequence) => deleteFrames(sequence, frames),
    () => before,
  );
}

export const FRAME_COMMANDS: readonly Command[] = [
  ...commandGroup('Keys', 50, {
    insertFrame: {
      title: 'Insert frame',
      shortcuts: ['Insert', 'Shift+I'],
      icon: BetweenVerticalStart,
      run: (sequence) => addFrame('Insert frame', insertFrame, sequence),
    },
    duplicateFrame: {
      title: 'Duplicate frame',
      shortcuts: ['Mod+Shift+D'],
      icon: CopyPlus,
      run: (sequence) => addFrame('Duplicate frame', duplicateFrame, sequence),
    },
    deleteFrame: {
      title: 'Delete frame',
      shortcuts: ['Shift+Delete'],
      icon: SquareMinus,
      run: deleteCurrentFrame,
    },
    deleteRange: { title: 'Delete the frames of the play range', enabled: hasRange, run: deleteRange },
    frameDuration: {
      title: 'Set frame duration…',
      enabled: (sequence) => currentFrame() < intervalCount(sequence),
      run: () => openDialog(FrameDurationDialog),
    },
    evenDurations: {
      title: 'Space frames evenly',
      enabled: (sequence) => sequence.frameDurations !== null,
      run: () => editActive('Space frames evenly', evenFrameDurations),
    },
  }),
  ...commandGroup('Play', 30, {
    rangeStart: {
      title: 'Start the play range here',
      run: (sequence) => setPlayRange(currentFrame(), playRange(sequence).end),
    },
    rangeEnd: {
      title: 'End the play range here',
      run: (sequence) => setPlayRange(playRange(sequence).start, currentFrame()),
    },
    playSelection: {
      title: 'Set the play range to the selected keys',
      shortcuts: ['Shift+P'],
      area: TIMELINE,
      enabled: () => selectedExtent() !== null,
      run: () => setPlayRange(...(selectedExtent() ?? [0, 0])),
    },
    clearRange: {
      title: 'Clear the play range',
      shortcuts: ['Alt+P'],
      enabled: hasRange,
      run: () => setPlayRange(0, 0),
    },
  }),
];
