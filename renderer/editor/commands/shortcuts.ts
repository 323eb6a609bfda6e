import { isDragging } from '../../ui/drag.ts';
import { leaveField } from '../../ui/focus.ts';
import { isModDown, shortcutOf } from '../../ui/keys.ts';
import { isDialogOpen } from '../dialogs.ts';
import { useArea } from '../layout.ts';
import { allCommands, isEnabled, runCommand } from './table.ts';

const TEXT_FIELD = 'input:not([readonly]), textarea';
const OPEN_MENU = '[role="menu"], [data-radix-popper-content-wrapper] *';
const TAKES_SPACE = 'button, a, summary';
const EDITS_TEXT = /^Mod\+(Shift\+)?([ACVXYZ]|Left|Right|Up|Down|Home|End|Delete|Insert)$/;

/** Plain keys and editing keys are a text field's own. Save, Export and the like are not. */
function isFieldKey(event: KeyboardEvent, shortcut: string): boolean {
  if (/^F\d+$/.test(event.key)) return false;
  return !isModDown(event) || event.getModifierState('AltGraph') || EDITS_TEXT.test(shortcut);
}

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  if (event.defaultPrevented || event.isComposing || target.matches(OPEN_MENU)) return;
  const shortcut = shortcutOf(event);
  const isInField = target.matches(TEXT_FIELD);
  if (isInField && isFieldKey(event, shortcut)) return;
  if ((shortcut === 'Space' || shortcut === 'Enter') && target.matches(TAKES_SPACE)) return;

  const candidates = allCommands().filter(({ shortcuts }) => shortcuts?.includes(shortcut));
  if (candidates.length === 0) return;
  if (isDragging() || isDialogOpen()) {
    // A browser would answer Ctrl+S and Ctrl+O itself.
    if (!isFieldKey(event, shortcut)) event.preventDefault();
    return;
  }
  event.preventDefault();
  if (isInField) leaveField(target);
  const local = candidates.filter(({ area }) => area === useArea.getState().area);
  const command = [...local, ...candidates.filter(({ area }) => area === undefined)].find(isEnabled);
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
