import type { ReactNode } from 'react';
import { leaveField } from './focus.ts';
import { confirmTyping, useTyping } from './typing.ts';

interface TextFieldProps {
  readonly label: string;
  readonly value: string;
  /** On Enter or on leaving the field, if the text changed. */
  readonly onCommit: (text: string) => void;
  /** After a commit or Esc. */
  readonly onDone?: () => void;
  readonly autoFocus?: boolean;
}

export function TextField({ label, value, onCommit, onDone, autoFocus }: TextFieldProps): ReactNode {
  const [typed, onInput] = useTyping((text) => text !== value && onCommit(text));
  return (
    <input
      className="text-field"
      aria-label={label}
      spellCheck={false}
      // biome-ignore lint/a11y/noAutofocus: only where the user has just asked to type
      autoFocus={autoFocus}
      value={typed ?? value}
      onChange={(event) => onInput(event.target)}
      onFocus={(event) => event.target.select()}
      onBlur={() => {
        confirmTyping();
        onDone?.();
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== 'Escape') return;
        event.preventDefault();
        leaveField(event.currentTarget);
      }}
    />
  );
}
