import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { ReactNode } from 'react';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';

interface FrameFieldProps {
  readonly label: string;
  readonly sequence: Sequence;
  readonly value: number;
  readonly onChange: (frame: number) => void;
}

/** One of a sequence's frames, with a caption. */
export function FrameField({ sequence, ...field }: FrameFieldProps): ReactNode {
  return (
    <Field label={field.label}>
      <NumberField {...field} min={0} max={sequence.frameCount - 1} perPixel={0.1} />
    </Field>
  );
}
