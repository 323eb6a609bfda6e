import type { ReactNode } from 'react';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { Slider } from '../../ui/Slider.tsx';

interface SliderFieldProps {
  readonly label: string;
  readonly unit: string;
  readonly value: number;
  readonly max: number;
  readonly onChange: (value: number) => void;
}

/** A whole number from 0 up, to drag or to type. */
export function SliderField({ label, unit, ...number }: SliderFieldProps): ReactNode {
  return (
    <Field label={label}>
      <Slider label={`${label} slider`} min={0} step={5} {...number} />
      <NumberField label={label} unit={unit} min={0} {...number} />
    </Field>
  );
}
