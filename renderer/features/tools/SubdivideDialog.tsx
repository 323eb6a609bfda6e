import { subdivide } from '@manikin/shared/edit/resample';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../editor/controls/EditDialog.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { describeFrames } from './describeFrames.ts';

export default function SubdivideDialog({ onClose }: DialogProps): ReactNode {
  const [parts, setParts] = useState(2);
  return (
    <EditDialog
      title="Subdivide frames"
      original={useOriginal()}
      options={parts}
      edit={subdivide}
      describe={describeFrames}
      onClose={onClose}
    >
      <Field label="Split each in">
        <NumberField label="Parts" unit="parts" value={parts} min={1} perPixel={0.05} onChange={setParts} />
      </Field>
    </EditDialog>
  );
}
