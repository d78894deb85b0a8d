import { defineConfig } from '@playwright/test';
import { HOST } from './e2e/support/hosts';

const CORPUS = '**/*.corpus.spec.ts';
const OTHER_HOST = `**/*.${HOST === 'electron' ? 'browser' : 'electron'}.spec.ts`;

export default defineConfig({
  testDir: 'e2e/journeys',
  projects: [
    {
      name: HOST,
      ...(process.env.QTRIAGE_CORPUS
        ? { testMatch: CORPUS }
        : { testIgnore: [CORPUS, OTHER_HOST] }),
    },
  ],
  forbidOnly: true,
  workers: 1,
  // Generous, since a journey shows that a thing works and a benchmark shows how fast.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
});
