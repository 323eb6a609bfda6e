import { isLinked } from '@manikin/shared/edit/link';
import { resample } from '@manikin/shared/edit/resample';
import { type ReactNode, useState } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { EditDialog, useOriginal } from '../../editor/EditDialog.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { describeFrames } from './describeFrames.ts';

export default function ResampleDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const [count, setCount] = useState(original.frameCount);
  const step = isLinked(original) ? 2 : 1;
  return (
    <EditDialog
      title="Resample"
      original={original}
      options={count}
      edit={resample}
      describe={describeFrames}
      onClose={onClose}
    >
      <Field label="Resample to">
        <NumberField
          label="Resample to"
          unit="frames"
          value={count}
          min={step}
          step={step}
          multipleOf={step}
          perPixel={0.2}
          onChange={setCount}
        />
      </Field>
    </EditDialog>
  );
}
