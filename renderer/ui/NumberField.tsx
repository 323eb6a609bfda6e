import { clamp, rounded } from '@manikin/shared/base/math/scalar';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { fineWithShift, restore, startDrag } from './drag.ts';
import { leaveField } from './focus.ts';
import { owner } from './owner.ts';
import { parseNumber } from './parseNumber.ts';
import { confirmTyping, discardTyping, useTyping } from './typing.ts';

interface NumberFieldProps {
  /** Its accessible name. */
  readonly label: string;
  readonly value: number;
  /** Called all through a drag, whose edits become one undo step by themselves. */
  readonly onChange: (value: number) => void;
  readonly unit?: string;
  readonly decimals?: number;
  /** What an arrow key adds. */
  readonly step?: number;
  /** What dragging adds for each px: half a step unless given. */
  readonly perPixel?: number;
  /** Values are rounded to a multiple of this. */
  readonly multipleOf?: number;
  readonly min?: number;
  readonly max?: number;
  /** A colour token for the stripe on its left. */
  readonly stripe?: string;
  /** Shows the value in the key colour. */
  readonly keyed?: boolean;
  readonly disabled?: boolean;
}

/** Drag it sideways, or click and type. */
export function NumberField(props: NumberFieldProps): ReactNode {
  const { label, value, onChange, unit, decimals = 0, step = 1, min = -Infinity, max = Infinity, stripe } = props;
  const { multipleOf = 10 ** -decimals, perPixel = step / 2 } = props;
  const input = useRef<HTMLInputElement>(null);
  const [typed, onInput] = useTyping((text) => {
    if (text.trim() === '') return;
    const parsed = parseNumber(text, decimals === 0);
    if (parsed === null) owner.warn(`"${text}" is not a number.`);
    else onChange(clamp(rounded(parsed, decimals), min, max));
  });
  const shown = String(rounded(value, decimals));
  const tidy = (wanted: number): number =>
    clamp(rounded(Math.round(wanted / multipleOf) * multipleOf, decimals), min, max);

  // A new value in a focused field is ready to be typed over.
  useLayoutEffect(() => {
    if (typed === null && document.activeElement === input.current) input.current?.select();
  }, [shown, typed]);

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (direction) {
      event.preventDefault();
      discardTyping();
      onChange(tidy(value + direction * step * (event.shiftKey ? 10 : 1)));
    } else if (event.key === 'Enter') {
      event.preventDefault();
      leaveField(event.currentTarget);
    } else if (event.key === 'Escape') {
      leaveField(event.currentTarget);
    }
  };
  const onPointerDown = (down: PointerEvent): void => {
    if (down.button !== 0 || props.disabled || document.activeElement === input.current) return;
    down.preventDefault();
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const fine = fineWithShift();
    startDrag(down, {
      cursor: 'ew-resize',
      move: (event, dx) => onChange(tidy(value + fine(dx, event) * perPixel)),
      click: () => input.current?.focus(),
      end: (outcome) => outcome === 'cancelled' && restore(() => onChange(value)),
    });
  };

  return (
    <span
      className="number-field"
      data-keyed={props.keyed}
      style={stripe ? { backgroundImage: `linear-gradient(var(--${stripe}) 0 0)` } : undefined}
      onPointerDown={onPointerDown}
    >
      <input
        ref={input}
        aria-label={label}
        inputMode="decimal"
        disabled={props.disabled}
        value={typed ?? shown}
        // Unlike onChange, this also hears the same number typed again, which is how a value is keyed as it stands.
        onInput={(event) => onInput(event.currentTarget)}
        onFocus={(event) => event.target.select()}
        onBlur={confirmTyping}
        onKeyDown={onKeyDown}
      />
      {unit && <span className="muted">{unit}</span>}
    </span>
  );
}
