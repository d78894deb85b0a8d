// Writes the manual's pattern pages from the patterns themselves: `npm run docs`.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { patternPages } from './support/pattern-pages';

const folder = path.resolve('docs/patterns');
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const [name, text] of patternPages()) writeFileSync(path.join(folder, name), text);
