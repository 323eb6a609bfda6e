import { frameCountAtRate, resampleAtRate } from '@manikin/shared/edit/frameRate';
import { isLinked } from '@manikin/shared/edit/link';
import { resample } from '@manikin/shared/edit/resample';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../editor/controls/EditDialog.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { frameRate } from '../../editor/lengths.ts';
import { Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { rotFileOf } from '../files/index.ts';
import { describeFrames } from './describeFrames.ts';

export default function ResampleDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const rate = frameRate();
  // Null is one frame for each at the project's rate. A .ROT's sequence starts from the count that it has.
  const [count, setCount] = useState(rotFileOf(original.id) ? original.frameCount : null);
  const countAtRate = frameCountAtRate(original, rate);
  const step = isLinked(original) ? 2 : 1;
  return (
    <EditDialog
      title="Resample"
      original={original}
      options={count}
      edit={(sequence, wanted) => (wanted === null ? resampleAtRate(sequence, rate) : resample(sequence, wanted))}
      describe={describeFrames}
      onClose={onClose}
    >
      <Field label="Resample to">
        <NumberField
          label="Resample to"
          unit="frames"
          value={count ?? countAtRate}
          min={step}
          step={step}
          multipleOf={step}
          perPixel={0.2}
          onChange={setCount}
        />
      </Field>
      <Toggle
        label={`Whole frames at ${rate} fps`}
        checked={count === null}
        onChange={(on) => setCount(on ? null : countAtRate)}
      />
    </EditDialog>
  );
}
