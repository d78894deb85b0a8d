import type { Proof } from '../../evidence/proof';
import type { Family } from '../../messages/message';

export type ObservationLevel = 'error' | 'warning' | 'info';

/** Something worth reading that no finding accounts for. It raises no alarm. */
export interface Observation {
  /** Stable from one look to the next. */
  id: string;
  level: ObservationLevel;
  /** One short sentence. */
  title: string;
  /** The line's own words, where the catalogue does not know it and the title says little. */
  words?: string;
  /** What was seen, where and how often. */
  seen: string;
  /** What it means, beyond the title. It may be empty. */
  meaning: string;
  /** The usual causes, the likeliest first. */
  causes: string[];
  /** Commands to run next, with the names filled in. */
  next: string[];
  nodes: string[];
  jobs: string[];
  count: number;
  evidence: Proof[];
  /** The pattern whose checklist suits it. */
  family?: Family;
  /** It follows from some other fault. */
  isEffect: boolean;
  /** When a log last had it, as the server's wall time. */
  lastAt?: number;
  /** It has stopped, and later evidence shows health. */
  isOver?: boolean;
}

export interface Observations {
  /** The most telling first. */
  observations: Observation[];
  /** By a finding's id, the messages that explain it. */
  explanations: Record<string, Observation[]>;
  /** How many of them deserve a place beside the verdict. */
  worthReading: number;
  /** One of those is a known error or has usual causes, so the verdict must not say that nothing is known. */
  isAnyKnown?: boolean;
  /** By a file's path, how many of its lines in no known format were explained all the same. */
  explainedLines?: Record<string, number>;
  /** Of very large logs, only a part is searched for errors that no pattern asks for. */
  searched?: { bytes: number; of: number };
}

/** Whether more can be said of it than that it is some error, or stands out. */
export function isKnown({ id, causes }: Pick<Observation, 'id' | 'causes'>): boolean {
  return causes.length > 0 || !/^(?:error|template):/.test(id);
}

/** The meaning with its causes, as one paragraph. */
export function fullMeaning({ meaning, causes }: Pick<Observation, 'meaning' | 'causes'>): string {
  const lead = causes.length > 1 ? 'Usual causes, the likeliest first:' : '';
  return [meaning, lead, ...causes].filter(Boolean).join(' ');
}
