import type { Feature } from '../../editor/features.ts';
import { useUnits } from './ChannelField.tsx';
import { FRAME_RATE_COMMANDS } from './FrameRateField.tsx';
import { Inspector } from './Inspector.tsx';
import { PoseSection } from './PoseSection.tsx';
import { SequenceSection } from './SequenceSection.tsx';

export const feature: Feature = {
  panels: [{ id: 'inspector', title: 'Inspector', dock: 'right', order: 0, Component: Inspector }],
  inspectorSections: [
    { title: 'Sequence', order: 0, Component: SequenceSection },
    { title: 'Pose', order: 10, Component: PoseSection },
  ],
  commands: [
    ...FRAME_RATE_COMMANDS,
    {
      id: 'view.storedIntegers',
      title: 'Show stored integers',
      menu: 'View',
      group: 30,
      checked: () => useUnits.getState().stored,
      run: () => useUnits.setState(({ stored }) => ({ stored: !stored })),
    },
  ],
};
