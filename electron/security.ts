import { app, session } from 'electron';
import { PAGE_ORIGIN } from './pageProtocol.ts';

/** The page shows other people's files, so it gets no way out: no navigation, window, permission, download or network. */
export function confinePages(): void {
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
  const pages = session.defaultSession;
  pages.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  pages.setPermissionCheckHandler(() => false);
  // The spelling checker would fetch dictionaries.
  pages.setSpellCheckerEnabled(false);
  pages.setSpellCheckerLanguages([]);
  pages.on('will-download', (event) => event.preventDefault());
  pages.webRequest.onBeforeRequest(({ url }, answer) => {
    answer({ cancel: ![`${PAGE_ORIGIN}/`, 'blob:', 'data:'].some((allowed) => url.startsWith(allowed)) });
  });
}
