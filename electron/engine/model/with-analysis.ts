import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { rootsOfPaths } from '../incident/open-paths';
import type { Work } from '../tasks';
import { Analysis } from './analysis';

/** Reads paths on this thread, for a command that answers once. Unpacked copies go afterwards. */
export async function withAnalysis<Result>(
  paths: string[],
  use: (analysis: Analysis, spool: string) => Result | Promise<Result>,
  work: Work = {},
): Promise<Result> {
  const spool = await mkdtemp(path.join(tmpdir(), 'qtriage-'));
  try {
    const roots = await rootsOfPaths(paths, spool);
    return await use(await Analysis.empty().withRoots(roots, { ...work, spool }), spool);
  } finally {
    await rm(spool, { recursive: true, force: true });
  }
}
