import type { Proof } from '../evidence/proof';

export type Phase = 'confirm' | 'save' | 'contain' | 'fix' | 'verify';

/**
 * `harmless` changes the cluster but hurts no job; `disruptive` changes scheduling or pauses a
 * service; `destructive` kills or requeues jobs, or loses records or configuration.
 */
export type Risk = 'read-only' | 'harmless' | 'disruptive' | 'destructive';

export type Daemon = 'server' | 'scheduler' | 'maui' | 'mom' | 'comm' | 'trqauthd';

export interface Run {
  /** The host of the active server, that of the scheduler, or the node named in `node`. */
  on: 'server' | 'scheduler' | 'node';
  node?: string;
  /** For sh, with every name quoted. */
  command: string;
}

/** What the evidence says to a step's question. */
export interface Answer {
  says: string;
  evidence: Proof[];
}

/**
 * A checklist is rebuilt from the evidence whenever that grows. So a step's output, once added,
 * gives the step its `answer` and decides which steps follow.
 */
export interface Step {
  /** Unique within its checklist, and stable. */
  id: string;
  phase: Phase;
  title: string;
  why: string;
  expect?: string;
  risk: Risk;
  /** One for each node, for a step on many nodes. None for a step done by hand. */
  runs: Run[];
  /** The command has a blank, such as `WALLTIME`, that only the admin can fill in. */
  copyOnly?: boolean;
  /** The site's failover and service manager decide the real command for this. */
  restarts?: { daemon: Daemon; action: 'start' | 'restart' };
  /** Jobs that this kills, requeues or aborts. */
  harms?: string[];
  /** Restores the old value of what this step pauses or takes offline. */
  undo?: { title: string; runs: Run[] };
  /** Whether this remedy has been seen to work on real daemons. */
  tried?: 'worked' | 'not-run';
  answer?: Answer;
  /** Why the step must not be run now. It then has no runs. */
  withheld?: string;
}

export interface Checklist {
  pattern: string;
  title: string;
  explanation: string;
  steps: Step[];
  /** Obvious remedies that fail or do harm. */
  avoid: string[];
}
