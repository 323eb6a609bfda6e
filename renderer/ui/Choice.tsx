import { Check, ChevronDown } from 'lucide-react';
import { Select as RadixSelect, Switch, ToggleGroup } from 'radix-ui';
import { type ReactNode, useId } from 'react';
import { returnFocusToKeyboardUsers } from './focus.ts';
import { Tooltip } from './Tooltip.tsx';

export interface Option<Value> {
  readonly value: Value;
  readonly label: string;
  /** A tooltip, in a `Segmented`. */
  readonly hint?: string;
  readonly disabled?: boolean;
}

interface ChoiceProps<Value> {
  /** Its accessible name. */
  readonly label: string;
  readonly value: Value;
  readonly options: readonly Option<Value>[];
  readonly onChange: (value: Value) => void;
  readonly disabled?: boolean;
}

/** Radix wants strings, so options go by their position. */
function byPosition<Value>({ value, options, onChange, disabled }: ChoiceProps<Value>): {
  value: string;
  onValueChange: (position: string) => void;
  disabled?: boolean;
} {
  const position = options.findIndex((option) => option.value === value);
  return {
    value: position < 0 ? '' : String(position),
    onValueChange: (chosen) => chosen !== '' && onChange(options[Number(chosen)].value),
    disabled,
  };
}

export function Select<Value>(props: ChoiceProps<Value> & { readonly placeholder?: string }): ReactNode {
  return (
    <RadixSelect.Root {...byPosition(props)}>
      <RadixSelect.Trigger className="select" aria-label={props.label}>
        <span className="truncate grow">
          {props.options.find(({ value }) => value === props.value)?.label ?? props.placeholder}
        </span>
        <ChevronDown aria-hidden />
      </RadixSelect.Trigger>
      <RadixSelect.Portal>
        <RadixSelect.Content
          className="menu"
          position="popper"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={returnFocusToKeyboardUsers}
        >
          {[...props.options.entries()].map(([position, { label, disabled }]) => (
            <RadixSelect.Item key={position} className="menu-item" value={String(position)} disabled={disabled}>
              <span className="menu-icon">
                <RadixSelect.ItemIndicator asChild>
                  <Check />
                </RadixSelect.ItemIndicator>
              </span>
              <RadixSelect.ItemText>{label}</RadixSelect.ItemText>
            </RadixSelect.Item>
          ))}
        </RadixSelect.Content>
      </RadixSelect.Portal>
    </RadixSelect.Root>
  );
}

/** A few short options, side by side. */
export function Segmented<Value>(props: ChoiceProps<Value>): ReactNode {
  return (
    <ToggleGroup.Root type="single" className="segmented" aria-label={props.label} {...byPosition(props)}>
      {props.options.map(({ label, hint, disabled }, position) => {
        const item = (
          <ToggleGroup.Item key={label} value={String(position)} disabled={disabled}>
            {label}
          </ToggleGroup.Item>
        );
        return hint === undefined ? (
          item
        ) : (
          <Tooltip key={label} text={hint}>
            {item}
          </Tooltip>
        );
      })}
    </ToggleGroup.Root>
  );
}

interface ToggleProps {
  /** Shown beside it. */
  readonly label: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
  readonly disabled?: boolean;
}

export function Toggle({ label, checked, onChange, disabled }: ToggleProps): ReactNode {
  const id = useId();
  return (
    <span className="toggle">
      <Switch.Root id={id} checked={checked} onCheckedChange={onChange} disabled={disabled}>
        <Switch.Thumb />
      </Switch.Root>
      <label htmlFor={id} className="truncate">
        {label}
      </label>
    </span>
  );
}
