import { availableParallelism } from 'node:os';
import path from 'node:path';
import { defineConfig } from 'vitest/config';

const FOLDERS = '{shared,electron,renderer,e2e}/**';

export default defineConfig({
  resolve: { alias: { '@shared': path.resolve('shared') } },
  // Tests that start a worker or the command line use the built ones, so build first.
  define: {
    BUNDLE_FOLDER: JSON.stringify(path.resolve('out/node')),
    APP_VERSION: JSON.stringify('0.0.0-test'),
  },
  test: {
    // Many tests wait on a server or a timer, so each core takes two. A percentage stops at 100.
    maxWorkers: 2 * availableParallelism(),
    // Loading the engine afresh for each file would take a third of the whole time.
    isolate: false,
    execArgv: ['--require', path.resolve('e2e/support/quick-start.cjs')],
    setupFiles: ['e2e/support/unit-setup.ts'],
    // Transforming the sources takes longer than most test files do.
    experimental: { fsModuleCache: true },
    // A developer's own rules and known faults must not alter a result.
    env: { QTRIAGE_DATA_DIR: path.resolve('test-results/no-data'), QTRIAGE_RULES: '' },
    // On a loaded machine. `npm test` names a test that passes only the second time.
    retry: process.env.CI ? 1 : 0,
    expect: { poll: { timeout: 30_000 } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: [`${FOLDERS}/*.test.ts`],
          exclude: ['**/*.{corpus,daemons}.test.ts'],
        },
      },
      { extends: true, test: { name: 'corpus', include: [`${FOLDERS}/*.corpus.test.ts`] } },
      {
        extends: true,
        test: {
          name: 'daemons',
          include: ['e2e/daemons/*.daemons.test.ts'],
          fileParallelism: false,
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
