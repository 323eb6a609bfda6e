import { LIMITS } from '@manikin/shared/base/limits';
import type { ReactNode } from 'react';
import { NumberField } from '../../ui/NumberField.tsx';

interface DurationFieldProps {
  /** In ms, as are `min` and what `onChange` gets. */
  readonly value: number;
  readonly min: number;
  /** Dragging and the arrow keys go by whole frames at this rate. Null keeps to whole ms, as MANEDIT does. */
  readonly frameRate: number | null;
  readonly onChange: (ms: number) => void;
}

/** A sequence's duration, shown in seconds. */
export function DurationField({ value, min, frameRate, onChange }: DurationFieldProps): ReactNode {
  const change = (seconds: number): void => {
    const ms = Math.round(1000 * seconds);
    // Three decimals cannot say 37/30 s, so 1.233 stands for it.
    const whole = frameRate === null ? ms : (1000 * Math.round(seconds * frameRate)) / frameRate;
    onChange(Math.round(whole) === ms && whole >= min ? whole : ms);
  };
  const step = frameRate === null ? 0.01 : 1 / frameRate;
  return (
    <NumberField
      label="Duration"
      unit="s"
      value={value / 1000}
      decimals={3}
      step={step}
      multipleOf={frameRate === null ? 0.001 : step}
      perPixel={0.005}
      min={Math.max(min, 1) / 1000}
      max={LIMITS.value / 1000}
      onChange={change}
    />
  );
}
