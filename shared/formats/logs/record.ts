import type { Dialect } from '../dialect';

/** Who wrote a line. A pasted excerpt or a tracejob mixes several. */
export type LogKind =
  'server' | 'scheduler' | 'mom' | 'comm' | 'accounting' | 'maui' | 'moab' | 'syslog' | 'kernel';

export interface LogRecord {
  kind: LogKind;
  /** The stamp as written, in seconds, read as if it were UTC. NaN when the line has no date. */
  wallTime: number;
  /** Set where the line's own grammar tells. */
  dialect?: Dialect;
  /** The host that the line itself names as its writer: `Server@head01`, or syslog's field. */
  host?: string;
  daemon: string;
  /** `Job`, `Node`, `Svr` and so on; an accounting record's type letter; Maui's level. */
  objectClass: string;
  object: string;
  text: string;
}
