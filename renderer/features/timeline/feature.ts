import { onEditorChange } from '../../editor/createStore.ts';
import type { Feature } from '../../editor/features.ts';
import { activeSequence } from '../../editor/selection.ts';
import { FRAME_COMMANDS } from './commands/frames.ts';
import { ITEM_COMMANDS } from './commands/items.ts';
import { KEY_COMMANDS } from './commands/keys.ts';
import { SELECTING_COMMANDS } from './commands/selecting.ts';
import { VIEWING_COMMANDS } from './commands/viewing.ts';
import { followSelectedJoint } from './model/rows.ts';
import { TIMELINE, useTimeline } from './model/state.ts';
import { resetView, view } from './model/view.ts';
import { TimelinePanel } from './TimelinePanel.tsx';

/** Another sequence is shown whole, and other curves are fitted afresh. */
function refitOnChange(): void {
  let shown: string | undefined;
  onEditorChange(() => {
    if (activeSequence()?.id === shown) return;
    shown = activeSequence()?.id;
    resetView();
  });
  useTimeline.subscribe((now, before) => {
    if (String(now.chosenRows) !== String(before.chosenRows) || now.mode !== before.mode)
      view.setState({ values: null });
  });
}

export const feature: Feature = {
  panels: [{ id: TIMELINE, title: 'Timeline', dock: 'bottom', order: 0, Component: TimelinePanel }],
  commands: [...KEY_COMMANDS, ...SELECTING_COMMANDS, ...FRAME_COMMANDS, ...ITEM_COMMANDS, ...VIEWING_COMMANDS],
  start(): void {
    followSelectedJoint();
    refitOnChange();
  },
};
