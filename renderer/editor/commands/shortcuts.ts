import { isDragging } from '../../ui/drag.ts';
import { shortcutOf } from '../../ui/keys.ts';
import { isDialogOpen } from '../dialogs.ts';
import { useArea } from '../layout.ts';
import { allCommands, isEnabled, runCommand } from './table.ts';

const TYPES_TEXT = 'input:not([readonly]), textarea, [role="menu"], [data-radix-popper-content-wrapper] *';
const TAKES_SPACE = 'button, a, summary';

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : document.body;
  if (event.defaultPrevented || isDragging() || isDialogOpen() || target.matches(TYPES_TEXT)) return;
  const shortcut = shortcutOf(event);
  if ((shortcut === 'Space' || shortcut === 'Enter') && target.matches(TAKES_SPACE)) return;

  const candidates = allCommands().filter(({ shortcuts }) => shortcuts?.includes(shortcut));
  const local = candidates.filter(({ area }) => area === useArea.getState().area);
  const command = [...local, ...candidates.filter(({ area }) => area === undefined)].find(isEnabled);
  if (candidates.length > 0) event.preventDefault();
  if (command && (!event.repeat || command.repeats)) void runCommand(command.id);
}

/** A control that was clicked gives the keyboard back, so that Space plays rather than pressing it again. */
function onClick(event: MouseEvent): void {
  const focused = document.activeElement;
  if (
    event.detail > 0 &&
    !isDialogOpen() &&
    focused instanceof HTMLElement &&
    focused.matches('button, summary, [role="slider"]')
  ) {
    focused.blur();
  }
}

export function listenForShortcuts(): void {
  window.addEventListener('keydown', onKeyDown);
  window.addEventListener('click', onClick);
}
