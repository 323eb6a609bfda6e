let usedPointerLast = false;
function noteInput(event: Event): void {
  usedPointerLast = event.type === 'pointerdown';
}

for (const type of ['pointerdown', 'keydown']) window.addEventListener(type, noteInput, true);

/** For `onCloseAutoFocus`: only keyboard users get the focus back on the button, where it would catch Space. */
export function returnFocusToKeyboardUsers(event: Event): void {
  if (usedPointerLast) event.preventDefault();
}

/** Gives the keyboard back to the shortcuts, or to the dialog that the field is in. */
export function leaveField(field: HTMLElement): void {
  field.blur();
  field.closest<HTMLElement>('[role="dialog"]')?.focus();
}
