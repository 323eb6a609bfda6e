import { clamp, rounded } from '@manikin/shared/base/math/scalar';
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { restore, startDrag } from './drag.ts';

interface SliderProps {
  readonly label: string;
  readonly value: number;
  /** Called all through a drag, whose edits become one undo step by themselves. */
  readonly onChange: (value: number) => void;
  readonly min: number;
  readonly max: number;
  readonly step: number;
  /** Takes the focus when its dialog opens. */
  readonly autoFocus?: boolean;
}

const KEY_STEPS: Readonly<Record<string, number | undefined>> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

export function Slider({ label, value, onChange, min, max, step, autoFocus }: SliderProps): ReactNode {
  const change = (wanted: number): void => onChange(clamp(rounded(Math.round(wanted / step) * step, 6), min, max));
  const onPointerDown = (down: PointerEvent): void => {
    if (down.button !== 0) return;
    const { left, width } = down.currentTarget.getBoundingClientRect();
    const follow = ({ clientX }: MouseEvent): void => change(min + ((clientX - left) / width) * (max - min));
    startDrag(down, {
      move: follow,
      click: follow,
      end: (outcome) => outcome === 'cancelled' && restore(() => onChange(value)),
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const steps = KEY_STEPS[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    change(value + steps * step);
  };
  return (
    <div
      className="slider"
      role="slider"
      tabIndex={0}
      data-autofocus={autoFocus}
      aria-label={label}
      aria-valuenow={value}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    >
      <span style={{ width: `${100 * clamp((value - min) / (max - min), 0, 1)}%` }} />
    </div>
  );
}
