import { defineConfig } from 'vitest/config';

const NOT_SOURCE = ['**/node_modules/**', 'dist/**', 'release/**', 'e2e/**'];

export default defineConfig({
  test: {
    setupFiles: ['testing/setup.ts'],
    maxWorkers: '100%',
    testTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['**/*.test.ts'], exclude: [...NOT_SOURCE, 'cli/**'] } },
      // These run the built command.
      { extends: true, test: { name: 'cli', include: ['cli/**/*.test.ts'], globalSetup: 'cli/testing/build.ts' } },
    ],
  },
});
