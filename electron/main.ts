import { join } from 'node:path';
import { app, BrowserWindow } from 'electron';
import { PAGE_ORIGIN, registerPageScheme, servePage } from './pageProtocol.ts';

registerPageScheme();
app.on('window-all-closed', () => app.quit());
void app.whenReady().then(() => {
  servePage();
  const window = new BrowserWindow({ webPreferences: { preload: join(import.meta.dirname, 'preload.cjs') } });
  void window.loadURL(`${PAGE_ORIGIN}/index.html`);
});
