import type { Cluster } from '../../cluster/cluster';
import type { Proof } from '../../evidence/proof';
import { patternById } from '../catalogue';
import type { Diagnosis, Finding } from '../finding';
import { isKnown, type Observation, type Observations } from './observation';

const MOST_FOR_A_FINDING = 2;
const FURTHEST_CAUSE = 20;
/** A mistake in a pasted request explains these. */
const OF_A_REQUEST = ['submission-refused', 'submit-rejected', 'request-never-fits'];

function placeOf({ source, line }: Proof): string {
  return `${source}:${line}`;
}

/** Whether the finding rests on the observation's own lines, or on others of the same message. */
function accountsFor(finding: Finding, observation: Observation): boolean {
  const places = new Set(finding.evidence.map(placeOf));
  if (observation.evidence.some((proof) => places.has(placeOf(proof)))) return true;
  const isRead = patternById(finding.pattern).messages?.some((id) => id === observation.id);
  return isRead === true && finding.pattern !== observation.family && isAbout(finding, observation);
}

function isAbout({ nodes, jobs }: Finding, observation: Observation): boolean {
  return (
    observation.nodes.some((node) => nodes.includes(node)) ||
    observation.jobs.some((job) => jobs.includes(job)) ||
    observation.nodes.length + observation.jobs.length === 0
  );
}

function isAbove(a: Proof, b: Proof, mostLines: number): boolean {
  const distance = (b.line ?? 0) - (a.line ?? 0);
  return a.source === b.source && distance > 0 && distance <= mostLines;
}

/** An error on a node or for a job of the finding, or just above its line, may well be its cause. */
function bearsOn(finding: Finding, observation: Observation, cluster: Cluster): boolean {
  if (observation.id.startsWith('request:')) return OF_A_REQUEST.includes(finding.pattern);
  if (observation.level === 'info' || observation.causes.length === 0) return false;
  if (observation.isEffect || observation.family === finding.pattern) return false;
  const hosts = new Set(finding.nodes.map((node) => cluster.hostOfNode(node)));
  return (
    observation.nodes.some((node) => hosts.has(cluster.hostOfNode(node))) ||
    observation.jobs.some((job) => finding.jobs.includes(job)) ||
    finding.evidence.some((proof) => observation.evidence.some((own) => isAbove(own, proof, 2)))
  );
}

/** A family's finding may rest on a mere effect. A cause further up in the paste then bears on it. */
function isCauseOfEffect(finding: Finding, observation: Observation, all: Observation[]): boolean {
  const own = all.filter((each) => each.family === finding.pattern && accountsFor(finding, each));
  if (own.length === 0 || own.some(({ isEffect }) => !isEffect)) return false;
  if (observation.level === 'info' || observation.isEffect || observation.family) return false;
  return (
    observation.causes.length > 0 &&
    finding.evidence.some((proof) =>
      observation.evidence.some((each) => isAbove(each, proof, FURTHEST_CAUSE)),
    )
  );
}

/** A finding may name a million jobs, so the set is made of the observation's. */
function hasOthers(observed: string[], found: string[]): boolean {
  const others = new Set(observed);
  for (const job of found) others.delete(job);
  return others.size > 0;
}

function namesMore(observation: Observation, finding: Finding, cluster: Cluster): boolean {
  const hosts = new Set(finding.nodes.map((node) => cluster.hostOfNode(node)));
  // A paste's finding that names nothing covers all of it. Any finding shows a single line whole.
  const isOfSome = hosts.size + finding.jobs.length > 0 || cluster.clock.capturedAt !== undefined;
  return (
    isOfSome &&
    observation.count > 1 &&
    (hasOthers(observation.jobs, finding.jobs) ||
      observation.nodes.some((node) => !hosts.has(cluster.hostOfNode(node))))
  );
}

/** Takes out of the list what a finding accounts for, and gives each finding what explains it. */
export function besideFindings(
  observed: Observation[],
  { findings, history }: Diagnosis,
  cluster: Cluster,
): Observations {
  // The usual causes of a symptom are a guess, which an alarm makes needless.
  const hasAlarm = findings.some(({ severity }) => severity !== 'info');
  const all = observed.filter(({ id }) => !(hasAlarm && id.startsWith('symptom:')));
  const explanations: Observations['explanations'] = {};
  for (const finding of findings) {
    const explaining = all.filter((observation) =>
      accountsFor(finding, observation) && !observation.id.startsWith('request:')
        ? observation.causes.length > 0 && observation.family !== finding.pattern
        : bearsOn(finding, observation, cluster) || isCauseOfEffect(finding, observation, all),
    );
    if (explaining.length > 0) explanations[finding.id] = explaining.slice(0, MOST_FOR_A_FINDING);
  }

  const isSaid = (observation: Observation, finding: Finding): boolean =>
    !namesMore(observation, finding, cluster) &&
    ((explanations[finding.id]?.includes(observation) ?? false) ||
      (accountsFor(finding, observation) &&
        (observation.family === finding.pattern || observation.causes.length === 0)));
  const observations = all
    .filter((observation) => !findings.some((finding) => isSaid(observation, finding)))
    .map((observation): Observation => {
      const isPast = observation.lastAt && history.some((past) => accountsFor(past, observation));
      return isPast ? { ...observation, level: 'info', isOver: true } : observation;
    });
  observations.sort((a, b) => Number(a.isOver ?? false) - Number(b.isOver ?? false));
  // A whole collection always holds a stray error or two. A paste holds what someone worried about.
  const isCollected = cluster.clock.capturedAt !== undefined;
  const worth = observations.filter(({ level, isOver }) =>
    isCollected ? level !== 'info' : !isOver,
  );
  return {
    observations,
    explanations,
    worthReading: worth.length,
    isAnyKnown: worth.some(isKnown),
  };
}
