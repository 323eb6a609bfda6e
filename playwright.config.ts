import { existsSync } from 'node:fs';
import { defineConfig } from '@playwright/test';
import { SOFTWARE_GRAPHICS } from './e2e/support/electron.ts';

const BROWSER_TESTS = '**/browser*.spec.ts';
/** Where there is none, Playwright's own build is used. */
const SYSTEM_CHROMIUM = '/usr/bin/chromium';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/build.ts',
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'electron', testIgnore: BROWSER_TESTS },
    {
      name: 'chromium',
      testMatch: BROWSER_TESTS,
      use: {
        viewport: { width: 1280, height: 720 },
        launchOptions: {
          executablePath: existsSync(SYSTEM_CHROMIUM) ? SYSTEM_CHROMIUM : undefined,
          args: SOFTWARE_GRAPHICS,
        },
      },
    },
  ],
});
