export const IS_MAC = navigator.platform.startsWith('Mac');

const KEY_NAMES: Readonly<Record<string, string | undefined>> = {
  ' ': 'Space',
  ArrowLeft: 'Left',
  ArrowRight: 'Right',
  ArrowUp: 'Up',
  ArrowDown: 'Down',
  Escape: 'Esc',
  Backspace: 'Delete',
};

/** Whether Ctrl, or Cmd on macOS, is down. */
export function isModDown(event: Pick<MouseEvent, 'ctrlKey' | 'metaKey'>): boolean {
  return IS_MAC ? event.metaKey : event.ctrlKey;
}

/** A key press as a command lists it. */
export function shortcutOf(event: KeyboardEvent): string {
  const place = /^(?:Key|Digit)(\w)$/.exec(event.code)?.[1];
  // Alt on macOS, and layouts of other scripts, type other characters: those go by the key's place.
  const key = KEY_NAMES[event.key] ?? (place && /[^ -~]/.test(event.key) ? place : event.key);
  // Layouts differ in which signs need Shift or AltGr, so a sign stands for itself.
  const isSign = /^[^A-Za-z]$/.test(key);
  const isAltGraph = isSign && event.getModifierState('AltGraph');
  return [
    isModDown(event) && !isAltGraph && 'Mod',
    event.altKey && !isAltGraph && 'Alt',
    event.shiftKey && !isSign && 'Shift',
    key.length === 1 ? key.toUpperCase() : key,
  ]
    .filter(Boolean)
    .join('+');
}

export function shortcutLabel(shortcut: string): string {
  return shortcut.replace('Mod', IS_MAC ? 'Cmd' : 'Ctrl');
}
