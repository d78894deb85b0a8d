import type { LogKind, LogRecord } from './record';

/** A turn in a job's life. */
export interface Milestone {
  label: string;
  /** Something went wrong here. */
  trouble: boolean;
}

/** `$1` in a label is what the expression captured. */
type Rule = [expression: RegExp, label: string, trouble?: boolean];

const RULES: Partial<Record<LogKind, Rule[]>> = {
  server: [
    [/^(?:Job Queued at request|enqueuing into)/, 'Queued'],
    [/^Job Run at request of .* exec_vnode \(([^:)]+)/, 'Sent to $1'],
    [/^Job Run at request/, 'Sent to run'],
    [/^preemption method (\w+) failed/, 'Failed to $1', true],
    [/^job signaled with (?:admin-)?suspend/, 'Told to suspend'],
    [/^job signaled with (?:admin-)?resume/, 'Told to resume'],
    [/^Holds \w+ set/, 'Held'],
    [/^Holds \w+ released/, 'Released'],
    [/^(?:Job Rerun at request|Job requeued)/i, 'Requeued', true],
    [/^Job (?:to be )?deleted at request/, 'Deleted', true],
    [/^(?:Unable to Run Job|unable to run job|send of job to \S+ failed)/, 'Start refused', true],
    [/^Exit_status=0\b/, 'Ended well'],
    [/^Exit_status=(-?\d+)/, 'Exit status $1', true],
  ],
  scheduler: [
    [/^Received qrun request/, 'qrun'],
    [/^Job is a top job/, 'Top job'],
    [/^Job preempted by (\w+)/, 'Preempted by $1', true],
    [/^(?:Job will never run|Can Never Run)/, 'Can never run', true],
    [/^Insufficient amount of (?:\w+ )?resource:? (\w+)/, 'Waits for $1'],
  ],
  mom: [
    [/^Started, pid|^job \S+ started, pid/, 'Started'],
    [/^(\w+) \S+ exceeded limit/, 'Over $1', true],
    [/^(?:Terminated|job was terminated)/, 'Stopped on the node'],
    [/^Unable to copy file/, 'Copy failed', true],
  ],
  maui: [
    [/^job '?\S+ cannot be started/, 'Start refused', true],
    [/\bdeferring job|^defer.* hold placed/, 'Deferred', true],
  ],
};

const ACCOUNTING_TYPES: Record<string, Milestone> = {
  Q: { label: 'Queued', trouble: false },
  R: { label: 'Requeued', trouble: true },
  D: { label: 'Deleted', trouble: true },
  A: { label: 'Aborted', trouble: true },
};

function accountingMilestone({ objectClass, text }: LogRecord): Milestone | undefined {
  if (objectClass === 'S') {
    const node = /\bexec_host=([^/\s]+)/.exec(text)?.[1];
    return { label: `Sent to ${node ?? 'run'}`, trouble: false };
  }
  const status = objectClass === 'E' && /\bExit_status=(-?\d+)/.exec(text)?.[1];
  if (!status) return ACCOUNTING_TYPES[objectClass];
  return {
    label: status === '0' ? 'Ended well' : `Exit status ${status}`,
    trouble: status !== '0',
  };
}

export function milestoneOf(record: LogRecord): Milestone | undefined {
  if (record.kind === 'accounting') return accountingMilestone(record);
  const rules = RULES[record.kind === 'moab' ? 'maui' : record.kind] ?? [];
  for (const [expression, label, trouble = false] of rules) {
    const match = expression.exec(record.text);
    if (match) return { label: label.replace('$1', () => match[1] ?? ''), trouble };
  }
  return undefined;
}
