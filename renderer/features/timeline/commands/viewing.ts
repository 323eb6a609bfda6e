import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { ScanLine } from 'lucide-react';
import type { Command } from '../../../editor/command.ts';
import { commandGroup, type SequenceCommand } from '../../../editor/commands/group.ts';
import { showPanel } from '../../../editor/layout.ts';
import { playhead } from '../../../editor/playback.ts';
import { selectedExtent } from '../model/selection.ts';
import { showsCurves, TIMELINE, useTimeline } from '../model/state.ts';
import { resetView, showFrames, timeAxis, zoomAbout } from '../model/view.ts';

function zoom(title: string, shortcuts: readonly string[], factor: number): SequenceCommand {
  const run = (sequence: Sequence): void =>
    zoomAbout(sequence, timeAxis(sequence).x(playhead.getState().frame), factor);
  return { title, submenu: 'Timeline', shortcuts, area: TIMELINE, repeats: true, run };
}

export const VIEWING_COMMANDS: readonly Command[] = commandGroup('View', 60, {
  curves: {
    title: 'Curve editor',
    shortcuts: ['C'],
    checked: showsCurves,
    run(): void {
      showPanel(TIMELINE);
      useTimeline.setState({ mode: showsCurves() ? 'keys' : 'curves' });
    },
  },
  showSelection: {
    title: 'Show the selected keys',
    submenu: 'Timeline',
    shortcuts: ['F'],
    area: TIMELINE,
    run(sequence): void {
      const extent = selectedExtent();
      resetView();
      if (extent) showFrames(sequence, Math.max(extent[0] - 4, 0), Math.min(extent[1] + 4, sequence.frameCount));
    },
  },
  showAll: {
    title: 'Show the whole sequence',
    submenu: 'Timeline',
    shortcuts: ['Shift+F'],
    area: TIMELINE,
    icon: ScanLine,
    run: resetView,
  },
  zoomIn: zoom('Zoom the timeline in', ['+', '='], 1.5),
  zoomOut: zoom('Zoom the timeline out', ['-'], 1 / 1.5),
});
