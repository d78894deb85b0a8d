import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { observationsOf } from './observations';
import { withAnalysis } from './with-analysis';

/** For tests: all that is said of a paste, as one text. */
export async function answerTo(text: string): Promise<string> {
  const folder = await mkdtemp(path.join(tmpdir(), 'qt-'));
  const file = path.join(folder, 'paste.txt');
  await writeFile(file, `${text}\n`);
  return withAnalysis([file], async (analysis) => {
    const { findings } = await analysis.diagnosis();
    return JSON.stringify([findings, await observationsOf(analysis)]);
  }).finally(() => rm(folder, { recursive: true }));
}
