import type { Analysis } from '../engine/model/analysis';
import { printError } from './terminal';

/** More than this many troubled files are counted, not named. `--json` names them all. */
const MOST_NAMED = 12;

/** Says on standard error what could not be read, so that it never passes for "no problems". */
export function reportUnread(analysis: Analysis): void {
  const troubles = analysis.sources().flatMap(({ path, format, problems, size, command }) => {
    if (problems.length > 0) return problems.map((problem) => `${path}: ${problem}`);
    const isUnknown = format === null && command === undefined && size > 0;
    return isUnknown ? [`${path} is in no format that we know.`] : [];
  });
  troubles.slice(0, MOST_NAMED).forEach(printError);
  if (troubles.length > MOST_NAMED)
    printError(`and ${troubles.length - MOST_NAMED} more like these`);
}

export function requireRecognised(analysis: Analysis): void {
  if (analysis.summary().recognisedCount > 0) return;
  throw new Error(
    'Nothing was recognised, so nothing was checked. Give it the output of pbsnodes, qstat, ' +
      'checknode or the like, a scheduler log, or a bundle.',
  );
}
