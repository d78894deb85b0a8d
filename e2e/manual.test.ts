import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { patternPages } from './support/pattern-pages';

it('has pattern pages that match the patterns (run `npm run docs` if not)', () => {
  const stored = readdirSync('docs/patterns').map((name) => [
    name,
    readFileSync(`docs/patterns/${name}`, 'utf8'),
  ]);
  expect(Object.fromEntries(stored)).toEqual(Object.fromEntries(patternPages()));
});

it('has no link to a page or picture that is not there', () => {
  const pages = readdirSync('docs', { recursive: true }).map((name) => `docs/${name}`);
  const broken = ['README.md', ...pages.filter((name) => name.endsWith('.md'))].flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
      .filter(([, target]) => !existsSync(path.join(path.dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});
