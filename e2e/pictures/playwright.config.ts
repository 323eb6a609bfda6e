import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: 'pictures.ts',
  globalSetup: '../support/build.ts',
  outputDir: '../../test-results',
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
});
