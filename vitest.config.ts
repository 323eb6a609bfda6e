import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['**/*.test.ts'],
    exclude: ['**/node_modules/**', 'dist/**', 'release/**', 'e2e/**'],
    setupFiles: ['testing/setup.ts'],
    testTimeout: 120_000,
  },
});
