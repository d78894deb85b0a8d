import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { folderOrder } from './build/folder-order.mjs';

const TESTS = ['**/*.test.ts', 'e2e/**'];

const NODE = { regex: '^node:', message: 'This code does not run in Node.' };
const ELECTRON = { regex: '^electron$', message: 'Only electron/main and preload use Electron.' };
const OWN_ALIAS = { regex: '^@shared/', message: 'Inside shared/, import by relative path.' };

function forbid(files, ...patterns) {
  return {
    files: [files],
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.strict,
  svelte.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-lines': ['error', 400],
      'svelte/no-at-html-tags': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: 'Cluster text stays text.',
        })),
      ],
    },
  },
  {
    files: ['**/*.ts', '**/*.svelte'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  { files: ['**/*.{mjs,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: typescript.parser } },
  },
  {
    files: ['{shared,electron,renderer}/**/*.{ts,svelte}'],
    ignores: [...TESTS, '**/*.d.ts'],
    plugins: { qtriage: { rules: { 'folder-order': folderOrder } } },
    rules: { 'qtriage/folder-order': 'error' },
  },
  forbid('shared/**', NODE, ELECTRON, OWN_ALIAS),
  forbid('electron/{engine,cli}/**', ELECTRON),
  forbid('renderer/**', NODE, ELECTRON),
);
