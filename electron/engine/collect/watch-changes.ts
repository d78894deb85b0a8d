import type { FindingInBrief, WatchChange } from '@shared/api/collect';
import type { Finding } from '@shared/patterns/finding';
import type { Survey } from './survey';

type Difference = Omit<WatchChange, 'at' | 'captured'>;

function lackingFrom(others: Finding[], findings: Finding[]): FindingInBrief[] {
  const ids = new Set(others.map(({ id }) => id));
  return findings
    .filter(({ id }) => !ids.has(id))
    .map(({ id, title, severity, summary }) => ({ id, title, severity, summary }));
}

/** What is new to the incident at the first poll. A poll sees less than a capture, so none "went". */
export function firstDifference(known: Finding[], after: Survey): Difference {
  return { came: lackingFrom(known, after.findings), went: [], nodes: [], jobs: [] };
}

export function difference(before: Survey, after: Survey): Difference {
  return {
    came: lackingFrom(before.findings, after.findings),
    // With no listing, a finding is out of sight and not over.
    went: after.jobStates ? lackingFrom(after.findings, before.findings) : [],
    nodes: nodeChanges(before, after),
    jobs: jobChanges(before.jobStates, after.jobStates),
  };
}

export function isEmpty({ came, went, nodes, jobs }: Difference): boolean {
  return came.length + went.length + nodes.length + jobs.length === 0;
}

function nodeChanges(before: Survey, after: Survey): Difference['nodes'] {
  const earlier = new Map(before.hosts.map(({ name, states }) => [name, states.join(',')]));
  return after.hosts.flatMap(({ name, states }) => {
    const [from, to] = [earlier.get(name), states.join(',')];
    return from === undefined || from === to ? [] : [{ node: name, from, to }];
  });
}

function jobChanges(before: Survey['jobStates'], after: Survey['jobStates']): Difference['jobs'] {
  if (!before || !after) return [];
  const counts = new Map<string, number>();
  for (const id of new Set([...Object.keys(before), ...Object.keys(after)])) {
    if (before[id] === after[id]) continue;
    const change = `${before[id] ?? 'new'} → ${after[id] ?? 'gone'}`;
    counts.set(change, (counts.get(change) ?? 0) + 1);
  }
  return [...counts].map(([change, count]) => ({ change, count }));
}
