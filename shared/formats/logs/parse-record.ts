import { parseLogLine } from './parse-line';
import type { LogRecord } from './record';
import { hasStamp } from './stamp';

/** Torque writes a message of several lines as several records, the later ones marked so. */
export const CONTINUED = ';[continued]';

const TRACEJOB_HEADER = /^Job: +(\d\S*)\s*$/;

/** The id, as written, in the line with which tracejob starts a job. */
export function tracedJob(line: string): string | undefined {
  return TRACEJOB_HEADER.exec(line)?.[1];
}

/** Any other line belongs to the record above it. */
export function startsRecord(line: string): boolean {
  if (hasStamp(line)) return !line.includes(CONTINUED);
  return tracedJob(line) !== undefined;
}

function continuation(line: string): string {
  const mark = line.indexOf(CONTINUED);
  return mark === -1 ? line : line.slice(mark + CONTINUED.length);
}

/** Reads a record of one line or more. `job` is the id in the tracejob header above it, if any. */
export function parseRecord(text: string, seenAt: number, job?: string): LogRecord | undefined {
  const firstEnd = text.indexOf('\n');
  const record = parseLogLine(firstEnd === -1 ? text : text.slice(0, firstEnd), seenAt);
  if (!record) return undefined;
  const traced = record.daemon === 'tracejob';
  if (traced && job) Object.assign(record, { objectClass: 'Job', object: job });
  if (firstEnd === -1) return record;

  const more = text.slice(firstEnd + 1).split(/\r?\n/);
  const whole = traced
    ? [record.text, ...more].map((line) => line.trim()).join(' ')
    : [record.text, ...more.map(continuation)].join('\n');
  record.text = whole.trimEnd();
  return record;
}
