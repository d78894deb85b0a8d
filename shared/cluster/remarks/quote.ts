import type { Proof } from '../../evidence/proof';
import type { Dialect } from '../../formats/dialect';

/**
 * What stands around a line, from the surest to the least sure: a daemon's log; one of the
 * scheduler's commands or attributes; any other output; a person's sentence; and a guide
 * that only describes what one might see.
 */
export type Frame = 'log' | 'command' | 'output' | 'prose' | 'described';

/** How a template stands out from earlier days or from the other nodes. */
export type Trend = { kind: 'new' | 'one-node' } | { kind: 'surging'; times: number };

/** A line that may hold a message, wherever it stood. For a log, all lines of one template. */
export interface Quote {
  text: string;
  /** The words as they stand, where `text` was translated or restored from them. */
  written?: string;
  /** The lines that follow it, into which a message may have been wrapped. */
  following: string[];
  frame: Frame;
  /** Someone pasted it or picked it out, as opposed to a whole log or listing that was collected. */
  isPicked: boolean;
  /** All the text of the paste that it is a line of. */
  paste?: string;
  /** The text around it is about another scheduler. */
  isForeign?: boolean;
  dialect?: Dialect;
  /** The scheduler's command that the text around it shows being run. */
  command?: string;
  /** The machine on which it was printed. */
  host?: string;
  /** Whether it was printed on a compute node, by its MoM or its kernel. */
  isOfNode?: boolean;
  /** What its heading, its record or its neighbours say that it is about. */
  jobs: string[];
  nodes: string[];
  count: number;
  /** The lines that it counts are known to differ in their words. */
  isMixed?: boolean;
  /** Server times, for a log's lines. */
  firstAt?: number;
  lastAt?: number;
  /** When the log that holds it ends. */
  logEndsAt?: number;
  trend?: Trend;
  /** Its own lines, and as many of those that follow. Finding a line's number may be slow. */
  proofs(following?: number): Proof[];
}
