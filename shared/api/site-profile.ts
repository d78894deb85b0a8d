import { z } from 'zod';
import type { Finding } from '../patterns/finding';

const text = z.string().trim().min(1, 'must not be empty');

const knownFault = z.object({
  pattern: text,
  /** Empty means any node. */
  nodes: z.array(text),
  ticket: text,
  /** The last day on which it stays quiet. */
  expires: z.iso.date('must be a date, as YYYY-MM-DD'),
});

const siteStep = z.object({
  pattern: text,
  phase: z.enum(['confirm', 'save', 'contain', 'fix', 'verify']),
  title: text,
  why: z.string(),
  /** `node` runs it once for each of the finding's nodes. */
  on: z.enum(['server', 'scheduler', 'node']),
  /** `{nodes}` and `{jobs}` are filled in, quoted. Empty for a step done by hand. */
  command: z.string(),
  risk: z.enum(['read-only', 'harmless', 'disruptive', 'destructive']),
});

/** What the admin has told us of their site. It stays on their machine. */
export const siteProfile = z.object({
  knownFaults: z.array(knownFault).default([]),
  /** Further log files or folders to collect. */
  logPaths: z.array(text.startsWith('/', 'must start with /')).default([]),
  restartCommands: z
    .partialRecord(z.enum(['server', 'scheduler', 'maui', 'mom', 'comm', 'trqauthd']), text)
    .default({}),
  steps: z.array(siteStep).default([]),
});

export type SiteProfile = z.infer<typeof siteProfile>;
export type KnownFault = z.infer<typeof knownFault>;
export type SiteStep = z.infer<typeof siteStep>;

function currentFaults(pattern: string, profile: SiteProfile, today: string): KnownFault[] {
  return profile.knownFaults.filter((fault) => fault.pattern === pattern && fault.expires >= today);
}

/** Where tickets cover only some of a finding's nodes: the others, which are the news in it. */
export function newNodesOf(
  finding: Pick<Finding, 'pattern' | 'nodes'>,
  profile: SiteProfile,
  today: string,
): string[] {
  const known = new Set(
    currentFaults(finding.pattern, profile, today).flatMap(({ nodes }) => nodes),
  );
  const others = finding.nodes.filter((node) => !known.has(node));
  return others.length < finding.nodes.length ? others : [];
}

/**
 * The known faults that together account for a finding, or none if it should be shown. One node
 * that no ticket covers keeps the whole finding in view. `today` is YYYY-MM-DD.
 */
export function knownFaultsFor(
  finding: Pick<Finding, 'pattern' | 'nodes'>,
  profile: SiteProfile,
  today: string,
): KnownFault[] {
  const current = currentFaults(finding.pattern, profile, today);
  const forAnyNode = current.find(({ nodes }) => nodes.length === 0);
  if (forAnyNode) return [forAnyNode];
  const covering = finding.nodes.map((node) => current.find(({ nodes }) => nodes.includes(node)));
  return covering.every((fault) => fault !== undefined) ? [...new Set(covering)] : [];
}
