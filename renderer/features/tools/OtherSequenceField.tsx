import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { ReactNode } from 'react';
import { Select } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { othersOnRig } from './cycle.ts';

interface OtherSequenceFieldProps {
  readonly label: string;
  readonly original: Sequence;
  readonly value: Sequence;
  readonly onChange: (other: Sequence) => void;
}

/** Picks another sequence on the same rig. */
export function OtherSequenceField({ original, ...choice }: OtherSequenceFieldProps): ReactNode {
  return (
    <Field label={choice.label}>
      <Select {...choice} options={othersOnRig(original).map((value) => ({ value, label: value.name }))} />
    </Field>
  );
}
