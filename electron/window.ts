import { join } from 'node:path';
import { BrowserWindow, Menu, type Rectangle, screen } from 'electron';
import type { Settings } from './settings.ts';

const USUAL_SIZE = { width: 1440, height: 900 };

/** The remembered bounds, kept within the nearest display, since the one that held them may be gone. */
function startBounds(remembered: Rectangle | undefined): Partial<Rectangle> {
  const area = (remembered ? screen.getDisplayMatching(remembered) : screen.getPrimaryDisplay()).workArea;
  const width = Math.min((remembered ?? USUAL_SIZE).width, area.width);
  const height = Math.min((remembered ?? USUAL_SIZE).height, area.height);
  if (!remembered) return { width, height };
  const x = Math.max(area.x, Math.min(remembered.x, area.x + area.width - width));
  const y = Math.max(area.y, Math.min(remembered.y, area.y + area.height - height));
  return { x, y, width, height };
}

export function createWindow(settings: Settings): BrowserWindow {
  const window = new BrowserWindow({
    ...startBounds(settings.values.bounds),
    minWidth: 960,
    minHeight: 600,
    title: 'Manikin',
    backgroundColor: '#131519',
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (settings.values.maximized) window.maximize();
  window.on('close', () => void settings.change({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  window.webContents.on('context-menu', (_, { isEditable }) => {
    const roles = ['cut', 'copy', 'paste', 'selectAll'] as const;
    if (isEditable) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
  return window;
}
