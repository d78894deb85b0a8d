import type { Proof } from '../../evidence/proof';
import type { LogRecord } from './record';

/** What one message is about. Events that agree in all of this are counted as one. */
export interface LogSubject {
  /** Without the server's suffix. Defaults to the record's object, where that is a job id. */
  job?: string | null;
  node?: string;
  detail?: string;
}

/** A message that a pattern cares about. */
export interface LogSignature {
  /** Unique across all patterns. */
  id: string;
  /** Text, of seven characters or more, that every such line holds. */
  literal: string;
  /**
   * A message that healthy jobs log too. It is kept only for jobs that the cluster lists or that
   * another signature names, since a large log holds millions.
   */
  routine?: boolean;
  /** A message that fills busy logs. Only its latest 50,000 lines or so are read. */
  frequent?: boolean;
  /** Returns undefined for a line that only looks like the message; `job: null` drops the job. */
  read?: (record: LogRecord) => LogSubject | undefined;
}

export interface Sighting {
  record: LogRecord;
  proof: Proof;
}

export interface LogEvent {
  signature: string;
  /** The host whose log this is, as a short name, if known. */
  host?: string;
  job?: string;
  node?: string;
  detail?: string;
  /** By time, not by the order in which files were read. */
  first: Sighting;
  last: Sighting;
  count: number;
}
