import type { Dialect } from '../dialect';
import { shortHost } from '../host-name';
import type { LogKind, LogRecord } from './record';
import { readStamp, type Stamp } from './stamp';

const DAEMON_FIELDS = /^;([\da-fA-F]{2,5});([^;]*);([^;]*);([^;]*);/;
const ACCOUNTING_FIELDS = /^;([A-Za-z]);([^;]*)(?:;|$)/;
const TRACEJOB_FIELDS = /^\s+([SLMA])(?:\s+|$)/;
const MAUI_LEVEL = /^ (?:(INFO|WARNING|ALERT|ERROR|FATAL): *)?/;
const MOAB_FIELDS =
  /^\s+\d+\s+(TRACE\d?|DEBUG|INFO|WARN|ALERT|ERROR|FATAL)\s+(\S+)\s+(?:0x\w+\s+|0\s+)?/;
// BusyBox writes the facility and priority between the host and the tag.
const SYSLOG_FIELDS = /^ ([\w.-]+) (?:[a-z\d]+\.[a-z]+ (?=\S))?([^\s:[]+)(?:\[\d+\])?:(?: |$)/;
const UNTAGGED_SYSLOG_FIELDS = /^ ([\w.-]+) (?=[a-z\d]+\.[a-z]+ |last message repeated)/;
const PBS_OVER_SYSLOG = /^(n\/a|Svr|Que|Job|Req|Fil|Act|Node|Resv|Sched|Hook|Resc|TPP);([^;]*);/;
/** Other programs' logs have a level where syslog has the host. */
const LEVEL_WORD = /^(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|CRITICAL|FATAL)$/;
/** PostgreSQL has its time zone where syslog has the host, and then one of these. */
const POSTGRES_LEVEL = /^(?:LOG|WARNING|ERROR|FATAL|PANIC|DETAIL|HINT|CONTEXT|STATEMENT)$/;
const KERNEL_UPTIME = /^\[ *\d+\.\d+\] /;

const TRACEJOB_KINDS: Record<string, LogKind> = {
  S: 'server',
  L: 'scheduler',
  M: 'mom',
  A: 'accounting',
};

function kindOfDaemon(daemon: string): LogKind | undefined {
  if (/^(Server@|PBS_Server|pbs_server)/.test(daemon)) return 'server';
  if (/^(pbs_mom|pbs_python)/.test(daemon)) return 'mom';
  if (/sched/i.test(daemon)) return 'scheduler';
  if (/^(Comm@|pbs_comm|trqauthd)/.test(daemon)) return 'comm';
  return undefined;
}

function dialectOfDaemon(field: string, event: string): Dialect | undefined {
  if (event.length !== 4 || /^ |^PBS_Server|^trqauthd|^[\w ]+\.\d+$/.test(field)) return 'torque';
  // Torque's bare `pbs_mom` is padded, but a paste may have lost the padding.
  return /@|^pbs_python/.test(field) ? 'pbs' : undefined;
}

function daemonRecord(rest: string, wallTime: number): LogRecord | undefined {
  const match = DAEMON_FIELDS.exec(rest);
  if (!match) return undefined;
  const [fields, event = '', field = '', objectClass = '', object = ''] = match;
  const daemon = field.trim().replace(' at ', '@');
  const at = daemon.indexOf('@');
  return {
    // A multi-sched scheduler logs under the name that the site gave it.
    kind: kindOfDaemon(daemon) ?? 'scheduler',
    wallTime,
    dialect: dialectOfDaemon(field, event),
    host: at === -1 ? undefined : shortHost(daemon.slice(at + 1)),
    daemon: at === -1 ? daemon.replace(/\.\d+$/, '') : daemon,
    objectClass,
    object: object.trim(),
    text: rest.slice(fields.length),
  };
}

function plainRecord(kind: LogKind, wallTime: number, daemon: string, text: string): LogRecord {
  return { kind, wallTime, daemon, objectClass: '', object: '', text };
}

function accountingRecord(rest: string, wallTime: number): LogRecord | undefined {
  const match = ACCOUNTING_FIELDS.exec(rest);
  if (!match) return undefined;
  const [fields, objectClass = '', object = ''] = match;
  const text = rest.slice(fields.length);
  return { kind: 'accounting', wallTime, daemon: 'accounting', objectClass, object, text };
}

function tracejobRecord(rest: string, wallTime: number): LogRecord | undefined {
  const match = TRACEJOB_FIELDS.exec(rest);
  const kind = TRACEJOB_KINDS[match?.[1] ?? ''];
  if (!match || !kind) return undefined;
  return plainRecord(kind, wallTime, 'tracejob', rest.slice(match[0].length));
}

function mauiRecord(rest: string, wallTime: number): LogRecord | undefined {
  const match = MAUI_LEVEL.exec(rest);
  if (!match) return undefined;
  const record = plainRecord('maui', wallTime, 'maui', rest.slice(match[0].length));
  return { ...record, objectClass: match[1] ?? '' };
}

function moabRecord(rest: string, wallTime: number): LogRecord | undefined {
  const match = MOAB_FIELDS.exec(rest);
  if (!match) return undefined;
  const record = plainRecord('moab', wallTime, 'moab', rest.slice(match[0].length));
  return { ...record, objectClass: match[1] ?? '', object: match[2] ?? '' };
}

function syslogRecord(rest: string, wallTime: number): LogRecord | undefined {
  const match = SYSLOG_FIELDS.exec(rest) ?? UNTAGGED_SYSLOG_FIELDS.exec(rest);
  if (!match || LEVEL_WORD.test(match[1] ?? '')) return undefined;
  const [fields, writer = '', daemon = ''] = match;
  const text = rest.slice(fields.length);
  const isNamed = writer !== 'localhost' && !POSTGRES_LEVEL.test(daemon);
  const host = isNamed ? shortHost(writer) : undefined;
  if (daemon === 'kernel') {
    return { ...plainRecord('kernel', wallTime, daemon, text.replace(KERNEL_UPTIME, '')), host };
  }
  const pbs = PBS_OVER_SYSLOG.exec(text);
  const kind = pbs && kindOfDaemon(daemon);
  if (!pbs || !kind) return { ...plainRecord('syslog', wallTime, daemon, text), host };
  const [pbsFields, objectClass = '', object = ''] = pbs;
  const message = text.slice(pbsFields.length);
  return { kind, wallTime, dialect: 'pbs', host, daemon, objectClass, object, text: message };
}

function recordAfter({ style, wallTime }: Stamp, rest: string): LogRecord | undefined {
  switch (style) {
    case 'pbs':
      return (
        daemonRecord(rest, wallTime) ??
        accountingRecord(rest, wallTime) ??
        tracejobRecord(rest, wallTime)
      );
    case 'maui':
      return mauiRecord(rest, wallTime);
    case 'iso':
      return moabRecord(rest, wallTime) ?? syslogRecord(rest, wallTime);
    case 'syslog':
      return syslogRecord(rest, wallTime);
    case 'ctime':
    case 'uptime':
      return plainRecord('kernel', wallTime, 'kernel', rest.trimStart());
  }
}

/**
 * Reads one line of any log that we know. `seenAt`, in epoch seconds, gives a year to stamps that
 * have none. A tracejob line has the daemon `tracejob` and no object: see `parseRecord`.
 */
export function parseLogLine(line: string, seenAt: number): LogRecord | undefined {
  const stamp = readStamp(line, seenAt);
  if (!stamp) return undefined;
  return recordAfter(stamp, line.slice(stamp.length, line.endsWith('\r') ? -1 : undefined));
}
