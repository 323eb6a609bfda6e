let usedPointerLast = false;
function noteInput(event: Event): void {
  usedPointerLast = event.type === 'pointerdown';
}

for (const type of ['pointerdown', 'keydown']) window.addEventListener(type, noteInput, true);

/** For `onCloseAutoFocus`: only keyboard users get the focus back on the button, where it would catch Space. */
export function returnFocusToKeyboardUsers(event: Event): void {
  if (usedPointerLast) event.preventDefault();
}
