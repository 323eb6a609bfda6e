import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { type Editor, type LaunchOptions, launchEditor } from './editor.ts';

export type { Editor };
export { expect };

interface Fixtures {
  /** An empty folder for the test's files. */
  scratch: string;
  /** The app's own folder. It starts empty, and every launch of one test shares it. */
  userData: string;
  /** Starts real Electron. The test fails if the app has any uncaught error. */
  launch: (options?: LaunchOptions) => Promise<Editor>;
}

async function temporaryFolder(use: (folder: string) => Promise<void>): Promise<void> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'manikin-')));
  await use(folder);
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  scratch: ({}, use) => temporaryFolder(use),
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  userData: ({}, use) => temporaryFolder(use),

  async launch({ userData }, use, testInfo) {
    const editors: Editor[] = [];
    const errors: string[] = [];
    await use(async (options) => {
      const editor = await launchEditor(userData, errors, options);
      editors.push(editor);
      return editor;
    });
    if (testInfo.status !== testInfo.expectedStatus) {
      const path = testInfo.outputPath('failure.png');
      await editors
        .at(-1)
        ?.page.screenshot({ path, timeout: 5000 })
        .catch(() => {});
    }
    for (const editor of editors) await editor.kill();
    expect([...new Set(errors)], 'uncaught errors').toEqual([]);
  },
});
