import { defineConfig } from 'vitest/config';
import { threePlayer } from './build/threePlayer.js';

const NOT_SOURCE = ['**/node_modules/**', 'dist/**', 'release/**', 'e2e/**'];
/** These drive the real editor in a simulated page: see testing/editor. */
const EDITOR_TESTS = '**/*.editor.test.ts';
/** These change globals or modules, or need the kernels' memory unused. The others share a process, which is far quicker. */
const ISOLATED = [
  '{docs,files,renderer,three}/**/*.test.ts',
  'shared/formats/fbx/write/*.test.ts',
  'shared/runtime/kernels/*.test.ts',
];

export default defineConfig({
  plugins: [threePlayer()],
  test: {
    setupFiles: ['testing/setup.ts'],
    maxWorkers: '100%',
    testTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['**/*.test.ts'],
          exclude: [...NOT_SOURCE, 'cli/**', ...ISOLATED],
          isolate: false,
        },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED, exclude: [...NOT_SOURCE, EDITOR_TESTS] } },
      {
        extends: true,
        test: {
          name: 'editor',
          include: [EDITOR_TESTS],
          exclude: NOT_SOURCE,
          environment: 'happy-dom',
          setupFiles: ['testing/editor/setup.ts'],
        },
      },
      // These run the built command.
      { extends: true, test: { name: 'cli', include: ['cli/**/*.test.ts'], globalSetup: 'cli/testing/build.ts' } },
    ],
  },
});
