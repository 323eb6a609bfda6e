import { once } from 'node:events';
import { _electron, type ElectronApplication, expect, type Page } from '@playwright/test';
import { ELECTRON_SWITCHES, electronPath, ROOT } from './electron.ts';

export interface LaunchOptions {
  /** Files and folders for the command line. */
  readonly paths?: readonly string[];
  /** Of the page, in pixels. Null leaves the window as it opens. */
  readonly size?: readonly [width: number, height: number] | null;
  /** Replaces the usual Chromium switches. */
  readonly switches?: readonly string[];
  /** Replaces Electron's binary, with a script that starts it. */
  readonly executablePath?: string;
}

/** A native dialog that the app showed. */
export interface ShownDialog {
  readonly kind: 'open' | 'save' | 'message';
  readonly title?: string;
  readonly message?: string;
  readonly detail?: string;
  readonly defaultPath?: string;
}

/** Lives in the app's main process. */
declare const dialogStub: {
  answers: { open: string[][]; save: (string | null)[]; message: string[] };
  shown: ShownDialog[];
  /** The number of the last request that was carried out. */
  lastRequest: number;
};

/** The running app. A native dialog takes the answer queued for it, and is cancelled if there is none. */
export interface Editor {
  readonly app: ElectronApplication;
  readonly page: Page;
  /** Clicks the native menu item of a command, once it is enabled. */
  menu(commandId: string): Promise<void>;
  /** Queues the answer to the next dialog that picks files or a folder, to open or to export into. */
  answerOpen(...paths: string[]): Promise<void>;
  /** Queues the answer to the next save dialog. Null cancels it. */
  answerSave(path: string | null): Promise<void>;
  /** Queues the button for the next native message box. */
  answerMessage(button: string): Promise<void>;
  shownDialogs(): Promise<ShownDialog[]>;
  /** Ends the app at once, as a power cut would. */
  kill(): Promise<void>;
}

/** The inspector can interrupt a busy main process, and then lose the reply to code that did run. */
export function ignoreLostReply(error: Error): undefined {
  if (!error.message.includes('garbage collected')) throw error;
}

async function untilReplied<Reply>(request: () => Promise<Reply>): Promise<Reply> {
  return (await request().catch(ignoreLostReply)) ?? untilReplied(request);
}

function stubDialogs(app: ElectronApplication): Promise<void> {
  return app.evaluate(({ dialog }) => {
    Object.assign(globalThis, {
      dialogStub: { answers: { open: [], save: [], message: [] }, shown: [], lastRequest: 0 },
    });
    const { answers, shown } = dialogStub;
    Object.assign(dialog, {
      async showOpenDialog(...args: object[]) {
        shown.push({ ...args.at(-1), kind: 'open' });
        const filePaths = answers.open.shift() ?? [];
        return { canceled: filePaths.length === 0, filePaths };
      },
      async showSaveDialog(...args: object[]) {
        shown.push({ ...args.at(-1), kind: 'save' });
        const filePath = answers.save.shift() ?? '';
        return { canceled: filePath === '', filePath };
      },
      async showMessageBox(...args: { buttons?: string[]; cancelId?: number }[]) {
        const options = args.at(-1)!;
        shown.push({ ...options, kind: 'message' });
        // Like a real one, it answers only after the event that showed it has ended.
        await new Promise((resolve) => setTimeout(resolve));
        const button = answers.message.shift();
        return { response: button ? options.buttons!.indexOf(button) : (options.cancelId ?? 0) };
      },
    });
  });
}

/** Uncaught errors, of the page and of the main process, are added to `errors`. */
export async function launchEditor(
  userData: string,
  errors: string[],
  { paths = [], size = [1280, 720], switches = ELECTRON_SWITCHES, executablePath = electronPath() }: LaunchOptions = {},
): Promise<Editor> {
  const app = await _electron.launch({
    executablePath,
    args: [...switches, `--user-data-dir=${userData}`, ROOT, ...paths],
  });
  const child = app.process();
  app.context().on('weberror', (error) => errors.push(error.error().stack ?? error.error().message));
  app.on('console', (message) => {
    if (message.type() === 'error') errors.push(`Main process: ${message.text()}`);
  });
  await stubDialogs(app).catch(ignoreLostReply);
  const page = await app.firstWindow();
  // Electron settles the page's own beforeunload, so Playwright must not try to.
  page.on('dialog', () => {});
  await page.waitForLoadState();
  errors.push(...(await page.pageErrors()).map((error) => error.stack ?? error.message));
  await expect(page.locator('.dock-body').first()).not.toBeEmpty({ timeout: 30_000 });
  if (size) {
    await expect(async () => {
      await app.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setContentSize(...to), size);
      expect(await page.evaluate(() => [innerWidth, innerHeight])).toEqual(size);
    }).toPass({ intervals: [50], timeout: 30_000 });
  }

  // Requests are numbered, so that one which is repeated for want of a reply acts only once.
  let requestCount = 0;

  async function queueAnswer(kind: ShownDialog['kind'], answer: string[] | string | null): Promise<void> {
    const request = { number: ++requestCount, kind, answer };
    await untilReplied(() =>
      app.evaluate((_, each) => {
        if (dialogStub.lastRequest < each.number) dialogStub.answers[each.kind].push(each.answer as never);
        dialogStub.lastRequest = each.number;
        return true;
      }, request),
    );
  }

  return {
    app,
    page,
    async menu(commandId) {
      const request = { number: ++requestCount, commandId };
      const click = () =>
        app.evaluate(({ Menu }, each) => {
          if (dialogStub.lastRequest === each.number) return 'clicked';
          const item = Menu.getApplicationMenu()?.getMenuItemById(each.commandId);
          if (!item?.enabled) return item ? 'disabled' : 'missing';
          dialogStub.lastRequest = each.number;
          item.click();
          return 'clicked';
        }, request);
      const options = { message: `the menu item ${commandId}`, intervals: [50] };
      await expect.poll(() => untilReplied(click), options).toBe('clicked');
    },
    answerOpen: (...answer) => queueAnswer('open', answer),
    answerSave: (answer) => queueAnswer('save', answer),
    answerMessage: (answer) => queueAnswer('message', answer),
    shownDialogs: () => untilReplied(() => app.evaluate(() => dialogStub.shown)),
    async kill() {
      if (child.exitCode !== null || child.signalCode !== null) return;
      const exited = once(child, 'exit');
      // Playwright starts the app as a process group, except on Windows.
      process.kill(process.platform === 'win32' ? child.pid! : -child.pid!, 'SIGKILL');
      await exited;
    },
  };
}
