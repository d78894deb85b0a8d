import type { AnswerGroup, ProbeResult } from '@shared/api/collect';
import type { EventOf } from '@shared/api/journal';
import { PROBES } from './probes';

/** An odd answer is kept as its difference, or a thousand odd nodes would swell the journal. */
function outputOf({ lines, differs }: AnswerGroup): string {
  if (!differs) return lines.join('\n');
  const has = differs.extra.map((line) => `+ ${line}`);
  const lacks = differs.lacking.map((line) => `- ${line}`);
  return [...has, ...lacks].join('\n');
}

/** A probe's answers, as the journal keeps them. */
export function probeEvent({ probe, groups, unanswered }: ProbeResult): EventOf<'probe'> {
  return {
    type: 'probe',
    title: PROBES[probe].title,
    answers: [
      ...groups.map((group) => ({
        outcome: group.differs ? ('differs' as const) : ('commonest' as const),
        hosts: group.hosts,
        output: outputOf(group),
      })),
      ...unanswered.map(({ hosts, why }) => ({ outcome: 'none' as const, hosts, output: why })),
    ],
  };
}
