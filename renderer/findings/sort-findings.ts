import { entriesOf, type JournalEntry } from '@shared/api/journal';
import {
  type KnownFault,
  knownFaultsFor,
  newNodesOf,
  type SiteProfile,
} from '@shared/api/site-profile';
import type { Diagnosis, Finding } from '@shared/patterns/finding';

export interface Listed {
  finding: Finding;
  standing: 'open' | 'dismissed' | 'known' | 'over';
  /** How many causes with the same standing are above it. */
  depth: number;
  dismissal?: string;
  knownFaults: KnownFault[];
  /** Those of its nodes that no ticket covers, where others are covered. */
  newNodes: string[];
}

/** Says of each finding whether it still calls for attention. `today` is YYYY-MM-DD. */
export function sortFindings(
  diagnosis: Diagnosis,
  journal: JournalEntry[],
  profile: SiteProfile | undefined,
  today: string,
): Listed[] {
  const reasons = new Map(entriesOf(journal, 'dismissal').map((it) => [it.finding, it.reason]));
  const listed = new Map<string, Listed>();
  for (const finding of diagnosis.findings) {
    const dismissal = reasons.get(finding.id) ?? undefined;
    const knownFaults = profile ? knownFaultsFor(finding, profile, today) : [];
    const quiet = knownFaults.length > 0 ? 'known' : 'open';
    const standing = dismissal === undefined ? quiet : 'dismissed';
    const cause = listed.get(finding.causedBy ?? '');
    const depth = cause?.standing === standing ? cause.depth + 1 : 0;
    const newNodes = profile && quiet === 'open' ? newNodesOf(finding, profile, today) : [];
    listed.set(finding.id, { finding, standing, depth, dismissal, knownFaults, newNodes });
  }
  const over = diagnosis.history.map((finding): Listed => ({
    finding,
    standing: 'over',
    depth: 0,
    knownFaults: [],
    newNodes: [],
  }));
  return [...listed.values(), ...over];
}
