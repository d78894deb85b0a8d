import type { Subject } from '@shared/api/checklist';
import type { EventOf } from '@shared/api/journal';
import { shortHost } from '@shared/formats/host-name';
import { checklistByHand, checklistFor } from '@shared/patterns/checklist';
import type { Finding, Verification } from '@shared/patterns/finding';
import { verifyFix } from '@shared/patterns/verify';
import type { ChecklistFacts } from '../../checklist/facts';
import type { Analysis } from '../analysis';
import type { LookAt } from '../captures';
import type { Queries } from '../query';

interface Sighting {
  finding: Finding;
  look: LookAt;
}

function serverOf({ cluster }: LookAt): string | undefined {
  const name = cluster.serverName ?? cluster.serverHost?.name;
  return name && shortHost(name);
}

function placeOf(analysis: Analysis, look: LookAt): Omit<ChecklistFacts, 'checklist' | 'isPast'> {
  return {
    capture: look.capture,
    earlierLooks: looksBefore(analysis, look).map(({ id }) => id),
    server: serverOf(look),
    executionHosts: [...new Set([...look.cluster.nodes.values()].map(({ host }) => host))],
  };
}

/** The latest first. */
function looksBefore({ looks }: Analysis, look: LookAt): LookAt[] {
  return looks.slice(0, Math.max(0, looks.indexOf(look))).reverse();
}

async function firstShowing(
  analysis: Analysis,
  id: string,
  looks: LookAt[],
): Promise<Sighting | undefined> {
  for (const look of looks) {
    const { findings, history } = await analysis.diagnosis(look.id);
    const finding = [...findings, ...history].find((each) => each.id === id);
    if (finding) return { finding, look };
  }
  return undefined;
}

async function factsOf(analysis: Analysis, subject: Subject): Promise<ChecklistFacts | undefined> {
  const asked = analysis.look(subject.look);
  if ('pattern' in subject) {
    const names = {
      nodes: subject.node ? [subject.node] : [],
      jobs: subject.job ? [subject.job] : [],
    };
    const checklist = checklistByHand(subject.pattern, await analysis.context(asked.id), names);
    return { checklist, isPast: false, ...placeOf(analysis, asked) };
  }

  // Once a fix has worked, the newest look lacks the finding, but its checklist is still wanted.
  const seen = await firstShowing(analysis, subject.finding, [
    asked,
    ...[...analysis.looks].reverse(),
  ]);
  if (!seen) return undefined;
  const { finding, look } = seen;
  const { findings } = await analysis.diagnosis(look.id);
  return {
    checklist: checklistFor(finding, await analysis.context(look.id), findings),
    finding,
    isPast: look !== asked || !findings.includes(finding),
    ...placeOf(analysis, look),
  };
}

function cannotTell(says: string): Verification {
  return { outcome: 'cannot-tell', says, evidence: [] };
}

async function judge(analysis: Analysis, before: Sighting, after: LookAt): Promise<Verification> {
  if (before.look === after) return cannotTell('There is no evidence from after this finding.');
  const [was, is] = [serverOf(before.look), serverOf(after)];
  if (was && is && was !== is && !before.finding.nodes.some((node) => after.cluster.node(node))) {
    return cannotTell(`The newest evidence is from the cluster of ${is}, not that of ${was}.`);
  }
  const diagnosis = await analysis.diagnosis(after.id);
  return verifyFix(before.finding, await analysis.context(after.id), diagnosis);
}

function stateOf({ finding, look }: Sighting): EventOf<'verification'>['before'] {
  return { look: look.id, summary: finding.summary, nodes: finding.nodes, jobs: finding.jobs };
}

async function verdictOf(
  analysis: Analysis,
  { finding, look }: { finding: string; look?: string },
): Promise<EventOf<'verification'>> {
  const after = analysis.look(look);
  const before = await firstShowing(analysis, finding, [...looksBefore(analysis, after), after]);
  if (!before) throw new Error('The evidence does not show that fault.');
  const verification = await judge(analysis, before, after);
  const remaining = await firstShowing(analysis, finding, [after]);
  return {
    type: 'verification',
    finding,
    title: before.finding.title,
    ...verification,
    look: after.id,
    before: stateOf(before),
    after: remaining && verification.outcome === 'still-there' ? stateOf(remaining) : undefined,
  };
}

export const checklistQueries = {
  'checklist.facts': factsOf,
  'checklist.verdict': verdictOf,
  'checklist.lookOf': (analysis: Analysis, capture: string) =>
    analysis.looks.filter((look) => look.capture === capture).at(-1)?.id,
  'checklist.place': (analysis: Analysis, { look }: { look?: string }) =>
    placeOf(analysis, analysis.look(look)),
} satisfies Queries;
