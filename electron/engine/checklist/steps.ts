import type { ChecklistView, Subject } from '@shared/api/checklist';
import { hostCommand, type Hosts } from '@shared/api/checklist-text';
import type { Site } from '@shared/api/collect';
import { entriesOf, type JournalEntry } from '@shared/api/journal';
import { isSameHost } from '../collect/site';
import type { Remote } from '../ssh/remote';
import type { Workbench } from '../workbench';
import { type ChecklistFacts, journalKey } from './facts';
import { type PlannedStep, planSteps } from './plan';
import { progressOf } from './progress';

const sites = new WeakMap<Remote, Promise<Site | undefined>>();

/** Asked once for each connection, which is enough to show a step but not to change anything. */
async function lastKnownSite(bench: Workbench): Promise<Site | undefined> {
  const remote = bench.ssh.remote();
  if (!remote) return undefined;
  if (!sites.has(remote))
    sites.set(
      remote,
      bench.collect.site().catch(() => undefined),
    );
  return sites.get(remote);
}

/** Evidence from another cluster must not be shown with the connected one's host names. */
function hostsFor({ server }: ChecklistFacts, site: Site | undefined): Hosts {
  const names = [site?.server, site?.failover?.primary, site?.failover?.secondary];
  const isOurs = server === undefined || names.some((name) => name && isSameHost(name, server));
  return site && isOurs ? site : { server };
}

/** A fault that has come back since it was found fixed is no longer fixed. */
function lastVerification(
  facts: ChecklistFacts,
  journal: JournalEntry[],
): ChecklistView['verification'] {
  const last = entriesOf(journal, 'verification')
    .filter(({ finding }) => finding === journalKey(facts))
    .at(-1);
  const isOvertaken =
    last?.outcome !== 'still-there' && facts.earlierLooks.includes(last?.look ?? '');
  return isOvertaken ? undefined : last;
}

export async function viewOf(bench: Workbench, facts: ChecklistFacts): Promise<ChecklistView> {
  const site = await lastKnownSite(bench);
  const hosts = hostsFor(facts, site);
  const journal = bench.incident.entries();
  const key = journalKey(facts);
  return {
    ...facts.checklist,
    finding: facts.finding,
    isPast: facts.isPast,
    steps: planSteps(facts, bench.incident.siteProfile(), site).map((step) => ({
      ...step,
      ...progressOf(step, key, journal),
      commands: step.runs.map((run) => hostCommand(run, hosts)),
    })),
    verification: lastVerification(facts, journal),
  };
}

/** Builds the step afresh from the evidence, which is the only place that a command comes from. */
export async function findStep(
  bench: Workbench,
  subject: Subject,
  id: string,
  site?: Site,
): Promise<{ facts: ChecklistFacts; step: PlannedStep }> {
  const facts = await bench.model.ask('checklist.facts', subject);
  if (!facts) throw new Error('The evidence does not show that fault.');
  const steps = planSteps(
    facts,
    bench.incident.siteProfile(),
    site ?? (await lastKnownSite(bench)),
  );
  const step = steps.find((each) => each.id === id);
  if (!step) throw new Error('The evidence no longer calls for that step.');
  return { facts, step };
}

export function requireRunnable({ withheld, copyOnly, caution, runs }: PlannedStep): void {
  if (withheld) throw new Error(`This step is withheld. ${withheld}`);
  if (copyOnly) throw new Error(caution ?? 'This step is copy-only: it has blanks to fill in.');
  if (runs.length === 0) throw new Error('This step is done by hand.');
}
