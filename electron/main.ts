import { join } from 'node:path';
import type { HostCalls } from '@manikin/shared/host/host';
import { app, Menu, nativeTheme } from 'electron';
import * as z from 'zod/mini';
import { pathArguments } from './commandLine.ts';
import { dialogCalls } from './dialogCalls.ts';
import { fileCalls } from './fileCalls.ts';
import { Grants } from './grants.ts';
import { answerPage } from './ipc.ts';
import { PAGE_ORIGIN, registerPageScheme, servePage } from './pageProtocol.ts';
import { recentCalls } from './recentCalls.ts';
import { createRecovery } from './recovery.ts';
import { confinePages } from './security.ts';
import { Settings } from './settings.ts';
import { createWindow } from './window.ts';
import { tellPage, windowCalls } from './windowCalls.ts';

/** What a second instance hands to the first. */
const HANDOVER = z.object({ paths: z.array(z.string()) });

/** Paths that wait for the page to take them. */
const openRequests = pathArguments(process.argv, process.cwd(), Boolean(process.defaultApp));
let announceRequests = (): void => {};

function requestOpen(paths: readonly string[]): void {
  openRequests.push(...paths);
  announceRequests();
}

function allowSoftwareGraphics(): void {
  // Lets WebGL fall back to software where there is no usable GPU. It is unsafe for foreign pages, and none is loaded.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  // Asked for SwiftShader outright, Chromium would paint the panels with it too, which is several times slower.
  if (app.commandLine.getSwitchValue('use-angle') === 'swiftshader') {
    app.commandLine.appendSwitch('disable-gpu-compositing');
  }
}

function openEditor(): void {
  servePage();
  confinePages();
  nativeTheme.themeSource = 'dark';
  const grants = new Grants();
  const settings = new Settings(join(app.getPath('userData'), 'settings.json'));
  const recovery = createRecovery(join(app.getPath('userData'), 'recovery'), grants);
  // Holds the menu bar's place until the page sends its menus, so that the layout does not jump.
  Menu.setApplicationMenu(Menu.buildFromTemplate([{ role: 'fileMenu' }]));
  const window = createWindow(settings);
  const calls: HostCalls = {
    ...dialogCalls(window, grants, settings),
    ...fileCalls(grants, settings),
    ...recentCalls(grants, settings),
    ...recovery.calls,
    ...windowCalls(window),
    takeOpenRequests: () => grants.grantAll(openRequests.splice(0)),
  };
  answerPage(window.webContents, calls, grants);
  window.webContents.on('did-navigate', recovery.startNewCopy);
  void window.loadURL(`${PAGE_ORIGIN}/index.html`);

  announceRequests = () => {
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    tellPage(window, { kind: 'openRequested' });
  };
  app.once('will-quit', (event) => {
    event.preventDefault();
    void Promise.all([settings.settled(), recovery.settled()]).then(() => app.exit());
  });
}

app.setName('Manikin');
if (app.requestSingleInstanceLock({ paths: openRequests })) {
  allowSoftwareGraphics();
  registerPageScheme();
  // Saves building Electron's default menus.
  Menu.setApplicationMenu(null);
  app.on('second-instance', (_event, _argv, _folder, data) => requestOpen(HANDOVER.safeParse(data).data?.paths ?? []));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    requestOpen([path]);
  });
  app.on('window-all-closed', () => app.quit());
  void app.whenReady().then(openEditor);
} else {
  app.quit();
}
