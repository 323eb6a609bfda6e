/** Keys that were pressed while a dialog was loading. Null while keys go straight through. */
let buffered: KeyboardEvent[] | null = null;
let isReplaying = false;
const replayed = new WeakSet<Event>();

function buffer(event: KeyboardEvent): void {
  if (!buffered || replayed.has(event)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!event.repeat) buffered.push(event);
}

window.addEventListener('keydown', buffer, true);

/** A browser does nothing by itself for a key that a script sends, so typing and Enter on a button are done here. */
function replay(original: KeyboardEvent): void {
  const target = document.activeElement ?? document.body;
  const event = new KeyboardEvent('keydown', original);
  replayed.add(event);
  if (!target.dispatchEvent(event)) return;
  const { key, ctrlKey, metaKey } = original;
  if (target instanceof HTMLButtonElement) {
    if (key === 'Enter' || key === ' ') target.click();
  } else if (key === 'Backspace') {
    document.execCommand('delete');
  } else if ([...key].length === 1 && (original.getModifierState('AltGraph') || !(ctrlKey || metaKey))) {
    document.execCommand('insertText', false, key);
  }
}

/** Keeps key presses back until `replayKeys`. */
export function bufferKeys(): void {
  buffered ??= [];
  isReplaying = false;
}

export function areKeysBuffered(): boolean {
  return buffered !== null;
}

/** Sends the buffered keys to whatever has the focus, one a task so that React renders between them. */
export function replayKeys(): void {
  if (!buffered || isReplaying) return;
  isReplaying = true;
  const next = (): void => {
    if (!isReplaying) return;
    const event = buffered?.shift();
    if (event) {
      replay(event);
      setTimeout(next);
    } else {
      buffered = null;
      isReplaying = false;
    }
  };
  if (buffered.length === 0) next();
  else setTimeout(next);
}
