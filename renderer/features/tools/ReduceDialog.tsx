import { formatCount, plural } from '@manikin/shared/base/text';
import { type ReduceOptions, reduceKeys } from '@manikin/shared/edit/reduceKeys';
import { keyCountOf } from '@manikin/shared/model/sequence/sequence';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../editor/controls/EditDialog.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';

export default function ReduceDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const [options, setOptions] = useState<ReduceOptions>({ degrees: 0.5, millimetres: 2, fitCurves: true });
  const change = (part: Partial<ReduceOptions>): void => setOptions({ ...options, ...part });
  return (
    <EditDialog
      title="Reduce keys"
      original={original}
      options={options}
      edit={reduceKeys}
      describe={(result) => `Keeps ${formatCount(keyCountOf(result))} of ${plural(keyCountOf(original), 'key')}.`}
      onClose={onClose}
    >
      <Field label="Angles within">
        <NumberField
          label="Angles within"
          unit="°"
          value={options.degrees}
          decimals={2}
          step={0.1}
          perPixel={0.02}
          min={0}
          onChange={(degrees) => change({ degrees })}
        />
      </Field>
      <Field label="Moves within">
        <NumberField
          label="Moves within"
          unit="mm"
          value={options.millimetres}
          decimals={1}
          perPixel={0.1}
          min={0}
          onChange={(millimetres) => change({ millimetres })}
        />
      </Field>
      <Toggle label="Fit Bézier curves" checked={options.fitCurves} onChange={(fitCurves) => change({ fitCurves })} />
    </EditDialog>
  );
}
