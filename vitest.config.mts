import path from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@shared': path.resolve('shared') } },
  // Tests that start a worker or the command line use the built ones, so build first.
  define: {
    BUNDLE_FOLDER: JSON.stringify(path.resolve('out/node')),
    APP_VERSION: JSON.stringify('0.0.0-test'),
  },
  test: {
    include: ['{shared,electron,renderer,e2e}/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
