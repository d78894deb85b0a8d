import type { Site } from '@shared/api/collect';
import type { SiteProfile } from '@shared/api/site-profile';
import type { Phase, Step } from '@shared/patterns/step';
import type { ChecklistFacts } from './facts';
import { type Restart, restartFor, type SetUp } from './restart';
import { stepFromSite } from './site-steps';

const PHASES: Phase[] = ['confirm', 'save', 'contain', 'fix', 'verify'];

/** A step as it would run at this site. */
export interface PlannedStep extends Step {
  caution?: string;
  fromSite?: boolean;
  restart?: Pick<Restart, 'by' | 'unit'>;
}

function fitRestart(step: Step, setUp: SetUp): PlannedStep {
  const { restarts } = step;
  if (!restarts) return step;
  const fitted = step.runs.map((run) => ({ run, ...restartFor(restarts, run.command, setUp) }));
  const [first] = fitted;
  return {
    ...step,
    runs: fitted.map(({ run, command }) => ({ ...run, command })),
    copyOnly: step.copyOnly || !first?.by,
    caution: first?.caution,
    restart: { by: first?.by, unit: first?.unit },
    // Only the pattern's own command has been seen to work.
    tried: first?.command === first?.run.command ? step.tried : undefined,
  };
}

/** The pattern's steps fitted to the site, with the site's own at the end of each phase. */
export function planSteps(facts: ChecklistFacts, profile: SiteProfile, site?: Site): PlannedStep[] {
  const { checklist, finding, executionHosts } = facts;
  const steps: PlannedStep[] = [
    ...checklist.steps.map((step) => fitRestart(step, { site, profile, executionHosts })),
    ...profile.steps
      .filter(({ pattern }) => pattern === checklist.pattern)
      .map((own) => ({ ...stepFromSite(own, finding), fromSite: true })),
  ];
  // With no finding there is no premise to check, so nothing may change the cluster.
  return steps
    .map((step) => (finding || step.risk === 'read-only' ? step : { ...step, copyOnly: true }))
    .sort((a, b) => PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase));
}
