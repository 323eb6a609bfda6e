import { type ReactNode, useRef, useState } from 'react';
import { leaveField } from './focus.ts';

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
  const [typed, setTyped] = useState<string | null>(null);
  const cancelled = useRef(false);
  return (
    <input
      className="text-field"
      aria-label={label}
      spellCheck={false}
      // biome-ignore lint/a11y/noAutofocus: only where the user has just asked to type
      autoFocus={autoFocus}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={() => {
        if (typed !== null && typed !== value && !cancelled.current) onCommit(typed);
        cancelled.current = false;
        setTyped(null);
        onDone?.();
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== 'Escape') return;
        event.preventDefault();
        cancelled.current = event.key === 'Escape';
        leaveField(event.currentTarget);
      }}
    />
  );
}
