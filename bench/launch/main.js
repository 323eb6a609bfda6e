// Electron's entry for both contestants. It prints a line once the page has drawn on three frames, and ends.
import { app, BrowserWindow } from 'electron';

const { CUBE_PAGE } = process.env;
const framesDrawn = CUBE_PAGE ? 'window.framesDrawn' : 'window.manikin?.playing() && manikin.framesDrawn()';

const MOVING = `new Promise((resolve) => {
  const counts = new Set();
  const look = () => {
    const count = ${framesDrawn};
    if (count) counts.add(count);
    requestAnimationFrame(counts.size < 3 ? look : resolve);
  };
  look();
})`;

app.on('web-contents-created', (_, contents) => {
  contents.once('dom-ready', async () => {
    await contents.mainFrame.executeJavaScript(MOVING);
    console.log('moving');
    // Chromium stores its compiled scripts and shaders a moment later.
    setTimeout(() => app.quit(), 500);
  });
});

if (CUBE_PAGE) {
  void app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 900 }).loadFile(CUBE_PAGE));
} else {
  await import(new URL('../../dist/electron/main.js', import.meta.url).href);
}
