import { readFileSync } from 'node:fs';
import { Source } from '@shared/evidence/output';
import { splitSession } from '@shared/evidence/split-session';
import { type Reading, readOutput } from '@shared/formats/read-output';
import type { EvidenceFile } from '../intake/evidence-file';
import { excerptsOf, type FoundLog, wholeFileLog } from './find-logs';

/** The longest string that V8 holds is just under 512 MB. Logs are never held, and have no limit. */
const LARGEST_OUTPUT = 500 * 1024 ** 2;

/** What one file of evidence turned out to hold. */
export interface ReadFile {
  file: EvidenceFile;
  readings: Reading[];
  logs: FoundLog[];
  problems: string[];
}

function readText(file: EvidenceFile, spool: string): ReadFile {
  const text = file.size === 0 ? '' : readFileSync(file.file, 'latin1');
  const { outputs, warnings } = splitSession(new Source(file.path, text), file.provenance);
  const readings = outputs.map(readOutput);
  const doubts = readings.flatMap(({ blocks }) => blocks.flatMap((block) => block.warnings));
  return {
    file,
    readings,
    logs: readings.flatMap((reading) => excerptsOf(file, reading, spool)),
    problems: [...(file.problem ? [file.problem] : []), ...warnings, ...doubts],
  };
}

export function readEvidenceFile(file: EvidenceFile, spool: string): ReadFile {
  const nothing = { file, readings: [], logs: [], problems: file.problem ? [file.problem] : [] };
  // An output that has gone missing is not a command that printed nothing.
  const isSilentCommand = file.size === 0 && file.provenance.command !== undefined && !file.problem;
  if (isSilentCommand) return readText(file, spool);
  if (!file.file || file.size === 0) return nothing;

  try {
    const log = wholeFileLog(file);
    if (log) return { ...nothing, logs: [log] };
    if (file.size <= LARGEST_OUTPUT) return readText(file, spool);
    return { ...nothing, problems: ['is over the limit of 500 MB for a file that is not a log'] };
  } catch (error) {
    if (!(error instanceof Error && 'code' in error)) throw error;
    return { ...nothing, problems: [`cannot be read: ${error.message}`] };
  }
}
