import { existsSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { pathIn } from '@manikin/files/write';
import { extensionOf } from '@manikin/shared/formats/common/fileRules';
import type { FileFilter, HostCalls } from '@manikin/shared/host/host';
import { app, type BrowserWindow, dialog } from 'electron';
import type { Grants } from './grants.ts';
import type { Settings } from './settings.ts';

/** Filters mind letter case on Linux, and legacy names are in capitals. */
function inEitherCase(filters: readonly FileFilter[]): Electron.FileFilter[] {
  return filters.map(({ name, extensions }) => ({
    name,
    extensions: [...new Set(extensions.flatMap((each) => [each, each.toLowerCase(), each.toUpperCase()]))],
  }));
}

export function dialogCalls(
  window: BrowserWindow,
  grants: Grants,
  settings: Settings,
): Pick<HostCalls, 'pickFiles' | 'pickFolder' | 'pickSaveFile'> {
  function startFolder(): string {
    const { folder } = settings.values;
    return folder && existsSync(folder) ? folder : app.getPath('home');
  }

  async function mayReplace(path: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      message: `${basename(path)} already exists. Replace it?`,
      buttons: ['Replace', 'Cancel'],
      defaultId: 1,
      cancelId: 1,
    });
    return response === 0;
  }

  return {
    pickFiles: async (title, filters) => {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title,
        defaultPath: startFolder(),
        filters: inEitherCase(filters),
        properties: ['openFile', 'multiSelections'],
      });
      return grants.grantAll(filePaths);
    },

    pickFolder: async (title, purpose) => {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title,
        defaultPath: startFolder(),
        properties: purpose === 'save' ? ['openDirectory', 'createDirectory'] : ['openDirectory'],
      });
      if (filePaths.length === 0) return null;
      return purpose === 'save' ? grants.grantTarget(filePaths[0]) : grants.grant(filePaths[0]);
    },

    pickSaveFile: async (title, suggestedName, filters) => {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title,
        defaultPath: pathIn(startFolder(), suggestedName),
        filters: inEitherCase(filters),
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (canceled) return null;
      const typed = extensionOf(basename(filePath));
      const isKnown = filters.some(({ extensions }) => extensions.some((each) => each.toLowerCase() === typed));
      const path = isKnown ? filePath : filePath + extname(suggestedName);
      // The dialog asked only about the name as it was typed.
      if (path !== filePath && existsSync(path) && !(await mayReplace(path))) return null;
      void settings.change({ folder: dirname(path) });
      return grants.grantTarget(path);
    },
  };
}
