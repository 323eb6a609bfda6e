import { useEffect, useRef, useState } from 'react';

/** Text that has been typed in a field and not confirmed yet. There is at most one. */
interface Entry {
  readonly field: HTMLElement;
  text: string;
  /** The field's handler as it was at the first key, so that the text goes to what the field showed then. */
  readonly apply: (text: string) => void;
  readonly clear: () => void;
}

let entry: Entry | null = null;
const listeners = new Set<() => void>();

function onPointerDown({ target }: Event): void {
  if (target !== entry?.field) confirmTyping();
}

function onKeyDown({ key }: KeyboardEvent): void {
  if (key === 'Escape') discardTyping();
}

function setEntry(next: Entry | null): void {
  entry = next;
  // These capture, since a press changes the selection before it moves the focus, and a dialog hears Esc before its field.
  if (next) {
    window.addEventListener('pointerdown', onPointerDown, true);
    window.addEventListener('keydown', onKeyDown, true);
  } else {
    window.removeEventListener('pointerdown', onPointerDown, true);
    window.removeEventListener('keydown', onKeyDown, true);
  }
  for (const listener of listeners) listener();
}

/** Whether a field holds text that has not been applied. */
export function isTyping(): boolean {
  return entry !== null;
}

/** Calls back when `isTyping` changes. */
export function onTypingChange(listener: () => void): void {
  listeners.add(listener);
}

export function discardTyping(): void {
  if (!entry) return;
  entry.clear();
  setEntry(null);
}

/** Applies any typed text. Call it before changing what fields show: the sequence, the joint or the document. */
export function confirmTyping(): void {
  const confirmed = entry;
  discardTyping();
  confirmed?.apply(confirmed.text);
}

/**
 * The text being typed in one field, or null, and the handler for the field's input events. `apply` gets the text when
 * the user leaves the field, presses anywhere else or runs a command, or when the field leaves the page.
 */
export function useTyping(apply: (text: string) => void): [string | null, (field: HTMLInputElement) => void] {
  const [typed, setTyped] = useState<string | null>(null);
  const own = useRef<Entry>(null);
  useEffect(
    () => () => {
      if (entry === own.current) confirmTyping();
    },
    [],
  );
  const onInput = (field: HTMLInputElement): void => {
    if (entry?.field === field) {
      entry.text = field.value;
    } else {
      confirmTyping();
      own.current = { field, text: field.value, apply, clear: () => setTyped(null) };
      setEntry(own.current);
    }
    setTyped(field.value);
  };
  return [typed, onInput];
}
