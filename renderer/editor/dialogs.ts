import type { ComponentType } from 'react';
import { confirmTyping } from '../ui/typing.ts';
import { fleetingStore } from './createStore.ts';

export interface DialogProps {
  readonly onClose: () => void;
}

export interface OpenDialog {
  readonly id: number;
  readonly Component: ComponentType<DialogProps>;
}

export const useDialogs = fleetingStore<{ open: readonly OpenDialog[] }>({ open: [] });
let lastId = 0;

export function closeDialog(id: number): void {
  useDialogs.setState(({ open }) => ({ open: open.filter((dialog) => dialog.id !== id) }));
}

/** Shows a component that renders a `Dialog`, over any that are open. It may be `lazy`. */
export function openDialog(Component: ComponentType<DialogProps>): void {
  confirmTyping();
  useDialogs.setState(({ open }) =>
    open.some((dialog) => dialog.Component === Component) ? { open } : { open: [...open, { id: ++lastId, Component }] },
  );
}

export function isDialogOpen(): boolean {
  return useDialogs.getState().open.length > 0;
}
