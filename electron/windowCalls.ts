import { CHANNELS } from '@manikin/shared/host/bridge';
import type { HostCalls, HostEvent } from '@manikin/shared/host/host';
import { type BrowserWindow, dialog, Menu } from 'electron';
import { menuTemplate } from './menuTemplate.ts';

export function tellPage(window: BrowserWindow, event: HostEvent): void {
  if (!window.isDestroyed()) window.webContents.send(CHANNELS.event, event);
}

/** Also guards the window: it does not close over unsaved work, and outlives its page. */
export function windowCalls(window: BrowserWindow): Pick<HostCalls, 'setMenus' | 'setUnsaved' | 'closeWindow'> {
  let isUnsaved = false;
  let isHung = false;

  window.on('unresponsive', () => {
    isHung = true;
  });
  window.on('responsive', () => {
    isHung = false;
  });
  // A hung page cannot ask about its changes. Its recovery copy keeps them.
  window.on('close', (event) => {
    if (!isUnsaved || isHung) return;
    event.preventDefault();
    tellPage(window, { kind: 'closeRequested' });
  });

  window.webContents.on('render-process-gone', async (_, { reason }) => {
    const hadChanges = isUnsaved;
    isUnsaved = false;
    if (reason === 'clean-exit' || window.isDestroyed()) return;
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      message: reason === 'oom' ? 'The editor ran out of memory.' : 'The editor stopped unexpectedly.',
      detail: hadChanges ? 'Your unsaved work will be offered for recovery.' : 'There were no unsaved changes.',
      buttons: ['Restart', 'Quit'],
      cancelId: 0,
    });
    if (window.isDestroyed()) return;
    if (response === 0) window.webContents.reload();
    else window.close();
  });

  return {
    setMenus: async (menus) => {
      const run = (id: string): void => tellPage(window, { kind: 'command', id });
      Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(menus, process.platform, run)));
    },

    setUnsaved: async (unsaved) => {
      isUnsaved = unsaved;
      window.setDocumentEdited(unsaved);
    },

    closeWindow: async () => {
      isUnsaved = false;
      window.close();
    },
  };
}
