import { CONFIDENCES, type Finding, SEVERITIES } from './finding';

/** A node out of use costs about as much as this many jobs held up. */
const JOBS_PER_NODE = 4;

/** The most harmful first, each followed by its effects. A cause answers for its effects' harm. */
export function rankFindings(findings: Finding[]): Finding[] {
  const effectsOf = (cause?: Finding): Finding[] =>
    findings.filter(({ causedBy }) => causedBy === cause?.id);
  const family = (finding: Finding): Finding[] => [finding, ...effectsOf(finding).flatMap(family)];

  const gravity = (finding: Finding): number =>
    Math.min(...family(finding).map(({ severity }) => SEVERITIES.indexOf(severity)));
  // A fault of a whole service names no node and no job, and reaches them all.
  const reach = (finding: Finding): number =>
    Math.max(
      ...family(finding).map(
        ({ nodes, jobs }) => nodes.length * JOBS_PER_NODE + jobs.length || Number.MAX_SAFE_INTEGER,
      ),
    );
  const compare = (a: Finding, b: Finding): number =>
    gravity(a) - gravity(b) ||
    reach(b) - reach(a) ||
    CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence);

  const ranked = (cause?: Finding): Finding[] =>
    effectsOf(cause)
      .sort(compare)
      .flatMap((finding) => [finding, ...ranked(finding)]);
  return ranked();
}
