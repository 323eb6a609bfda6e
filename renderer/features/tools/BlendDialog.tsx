import { formatCount, plural } from '@manikin/shared/base/text';
import { type BlendOptions, blendSequences, matchingPhase } from '@manikin/shared/edit/combine';
import { describeTravel } from '@manikin/shared/model/sequence/path';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../editor/controls/EditDialog.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { currentProject } from '../../editor/document.ts';
import { addAndSelect } from '../../editor/selection.ts';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { Slider } from '../../ui/Slider.tsx';
import { othersOnRig } from './cycle.ts';
import { OtherSequenceField } from './OtherSequenceField.tsx';

const TITLE = 'Blend sequences';

interface Options extends BlendOptions {
  readonly other: Sequence;
}

interface PercentFieldProps {
  readonly label: string;
  readonly fraction: number;
  readonly onChange: (fraction: number) => void;
}

function PercentField({ label, fraction, onChange }: PercentFieldProps): ReactNode {
  const percent = {
    value: Math.round(100 * fraction),
    min: 0,
    max: 100,
    step: 1,
    onChange: (value: number) => onChange(value / 100),
  };
  return (
    <Field label={label}>
      <Slider label={`${label} slider`} {...percent} />
      <NumberField label={label} unit="%" {...percent} />
    </Field>
  );
}

export default function BlendDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const withOther = (other: Sequence, amount: number): Options => ({
    other,
    amount,
    frameRate: currentProject().frameRate,
    phase: matchingPhase(original, other),
  });
  const [options, setOptions] = useState(() => withOther(othersOnRig(original)[0], 0.5));
  return (
    <EditDialog
      title={TITLE}
      original={original}
      options={options}
      edit={(sequence, wanted) => blendSequences(sequence, wanted.other, wanted)}
      describe={({ name, frameCount, duration, ...travel }) =>
        `Makes "${name}": ${plural(frameCount, 'frame')}, ${formatCount(Math.round(duration))} ms, ${describeTravel(travel)}.`
      }
      apply={(blend) => addAndSelect(TITLE, [blend])}
      action="Create"
      onClose={onClose}
    >
      <OtherSequenceField
        label="Toward"
        original={original}
        value={options.other}
        onChange={(other) => setOptions(withOther(other, options.amount))}
      />
      <PercentField
        label="Amount"
        fraction={options.amount}
        onChange={(amount) => setOptions({ ...options, amount })}
      />
      {loops(options.other) && (
        <PercentField
          label="Its phase"
          fraction={options.phase}
          onChange={(phase) => setOptions({ ...options, phase })}
        />
      )}
    </EditDialog>
  );
}
