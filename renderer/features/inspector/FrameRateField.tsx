import { plural } from '@manikin/shared/base/text';
import { fitDuration, setFrameRate } from '@manikin/shared/edit/frameRate';
import { FRAME_RATE_RANGE } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';
import type { ReactNode } from 'react';
import type { Command } from '../../editor/command.ts';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { commandGroup } from '../../editor/commands/group.ts';
import { useEditor } from '../../editor/createStore.ts';
import { edit } from '../../editor/document.ts';
import { frameRate, framesAtRate } from '../../editor/lengths.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { rotFileOf } from '../files/index.ts';

function endsBetweenFrames(sequence: Sequence | undefined): boolean {
  return (
    sequence !== undefined &&
    !rotFileOf(sequence.id) &&
    intervalCount(sequence) > 0 &&
    !Number.isInteger(framesAtRate(sequence.duration, frameRate()))
  );
}

export const FRAME_RATE_COMMANDS: readonly Command[] = commandGroup(
  'Sequence',
  30,
  {
    fitDuration: {
      title: "Fit the duration to the project's frame rate",
      enabled: endsBetweenFrames,
      run: () => editActive('Fit the duration', (sequence) => fitDuration(sequence, frameRate())),
    },
  },
  'inspector',
);

function lengthText(): string {
  const sequence = activeSequence();
  if (!sequence || intervalCount(sequence) === 0) return '';
  return rotFileOf(sequence.id) ? "MANEDIT's timing" : plural(framesAtRate(sequence.duration, frameRate()), 'frame');
}

/** The project's rate, and how long the active sequence is at it. */
export function FrameRateField(): ReactNode {
  const rate = useEditor(frameRate);
  const length = useEditor(lengthText);
  const needsFit = useEditor(() => endsBetweenFrames(activeSequence()));
  return (
    <Field label="Project rate">
      <span className="frame-rate">
        <NumberField
          label="Project frame rate"
          unit="fps"
          value={rate}
          perPixel={0.2}
          {...FRAME_RATE_RANGE}
          onChange={(wanted) => edit('Set frame rate', (project) => setFrameRate(project, wanted))}
        />
      </span>
      {needsFit ? (
        <CommandButton id="inspector.fitDuration" label={`Fit ${length}`} />
      ) : (
        <span className="grow muted truncate">{length}</span>
      )}
    </Field>
  );
}
