import { defineConfig } from '@playwright/test';
import everyday from '../../playwright.config.ts';

/** Checks of the ways in which Manikin reaches its users. They install and package it, so they are slow. */
export default defineConfig({
  ...everyday,
  testDir: '.',
  outputDir: '../../test-results/shipping',
  globalSetup: undefined,
  timeout: 300_000,
  projects: [{ testMatch: '*.check.ts', use: everyday.projects?.find(({ name }) => name === 'chromium')?.use }],
});
