import type { Dialect } from '../dialect';
import { shortHost } from '../host-name';
import { parseLogLine } from './parse-line';
import { tracedJob } from './parse-record';
import type { LogKind, LogRecord } from './record';
import { readStamp } from './stamp';

export interface SniffedLog {
  /** `mixed` is a tracejob, or lines of several daemons. */
  kind: LogKind | 'mixed';
  host?: string;
  dialect?: Dialect;
  version?: string;
}

/** What tracejob and journalctl print before their first record. */
const PREAMBLE = /^-- .* --\s*$|: No such file or directory\s*$|: No matching job records located/;
/** A prompt means a pasted session, which may hold other outputs too. */
const PROMPT = /^(?:\[?[\w.-]+@[\w.-]+[^\n#$>]{0,80}[#$>]|[\w.-]+:\S* ?[#>]|[#$]) +[a-z/]/;
/** Hook tracebacks and Maui's tables leave many lines without a stamp. */
const LEAST_SHARE = 0.3;

function only<Value>(values: (Value | undefined)[]): Value | undefined {
  const distinct = new Set(values.filter((value) => value !== undefined));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}

function kindOf(records: LogRecord[], firstLine: string): SniffedLog['kind'] {
  if (records.some((record) => record.daemon === 'tracejob')) return 'mixed';
  const style = readStamp(firstLine, 0)?.style;
  // Hooks log as pbs_python on the server too, so they do not tell the kind.
  const kind = only(records.map((each) => (each.daemon === 'pbs_python' ? undefined : each.kind)));
  if (style === 'syslog' || style === 'iso') {
    return kind === 'moab' || kind === 'kernel' ? kind : 'syslog';
  }
  return kind ?? only(records.map((record) => record.kind)) ?? 'mixed';
}

function hostOf(records: LogRecord[], head: string): string | undefined {
  const headers = head.matchAll(/;hostname=([\w.-]+);pbs_leaf_name=/g);
  const named = [...headers].map(([, name = '']) => shortHost(name));
  return only(named) ?? only(records.map((record) => record.host));
}

function dialectOf(records: LogRecord[], head: string): Dialect | undefined {
  if (/;pbs_version=|;pbs_(?:mom|sched);\w+;[^;]*;Type \d+ request/.test(head)) return 'pbs';
  if (/;Torque \w+ Version = /.test(head)) return 'torque';
  return only(records.map((record) => record.dialect));
}

/** Whether a file is a log from end to end, judged by its first 64 kB. */
export function sniffLog(head: string): SniffedLog | undefined {
  const lines = head
    .replace(/^(?:\ufeff|\xef\xbb\xbf)/, '')
    .split('\n')
    .filter((line) => line.trim() !== '' && !PREAMBLE.test(line) && !tracedJob(line));
  const parsed = lines.map((line) => parseLogLine(line, 0));
  // The first line may have been cut by `tail -c`, if it is followed by a real log.
  const first = parsed.findIndex((record) => record !== undefined);
  if (first === -1 || first > (lines.length > 100 ? 1 : 0)) return undefined;
  if (lines.some((line) => PROMPT.test(line))) return undefined;

  const records = parsed.filter((record) => record !== undefined);
  const traced = records.some((record) => record.daemon === 'tracejob');
  const unindented = lines.filter((line) => !traced || !/^\s/.test(line));
  if (records.length < unindented.length * LEAST_SHARE) return undefined;
  return {
    kind: kindOf(records, lines[first] ?? ''),
    host: hostOf(records, head),
    dialect: dialectOf(records, head),
    version: /;(?:pbs_version=|Torque \w+ Version = )([\w.-]+)/.exec(head)?.[1],
  };
}
