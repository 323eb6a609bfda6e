import { scaleKeys } from '@manikin/shared/edit/keys';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../../editor/controls/EditDialog.tsx';
import { FrameField } from '../../../editor/controls/FrameField.tsx';
import type { DialogProps } from '../../../editor/dialogs.ts';
import { Field } from '../../../ui/Layout.tsx';
import { NumberField } from '../../../ui/NumberField.tsx';
import { placeKeys, selectedExtent, selectedKeys } from '../model/selection.ts';

const TITLE = 'Scale keys';

export default function ScaleDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const [selection] = useState(selectedKeys);
  const [options, setOptions] = useState({ percent: 100, pivot: selectedExtent()?.[0] ?? 0 });
  const { percent, pivot } = options;
  return (
    <EditDialog
      title={TITLE}
      original={original}
      options={options}
      edit={(sequence, wanted) => scaleKeys(sequence, selection, wanted.pivot, wanted.percent / 100).sequence}
      apply={() => placeKeys(TITLE, (sequence) => scaleKeys(sequence, selection, pivot, percent / 100))}
      describe={() => 'Keys stop at the ends of the sequence, and merge where they meet.'}
      onClose={onClose}
    >
      <Field label="Scale">
        <NumberField
          label="Scale"
          value={percent}
          unit="%"
          min={0}
          step={5}
          multipleOf={1}
          perPixel={1}
          onChange={(next) => setOptions({ pivot, percent: next })}
        />
      </Field>
      <FrameField
        label="About frame"
        sequence={original}
        value={pivot}
        onChange={(next) => setOptions({ percent, pivot: next })}
      />
    </EditDialog>
  );
}
