import { observationsOf } from '../../electron/engine/model/observations';
import { withFiles } from './evidence-text';

/** All that is said of a paste, as one text. */
export function answerTo(text: string): Promise<string> {
  return withFiles({ 'paste.txt': `${text}\n` }, async (analysis) => {
    const { findings } = await analysis.diagnosis();
    return JSON.stringify([findings, await observationsOf(analysis)]);
  });
}
