// A line in no known format is understood all the same, once the answer explains it.
import { groupBy } from '@shared/base/collections';
import type { Cluster } from '@shared/cluster/cluster';
import { remarksOf } from '@shared/cluster/remarks/remarks';
import type { Finding } from '@shared/patterns/finding';
import { isKnown, type Observation } from '@shared/patterns/observations/observation';
import type { HeldFile } from './held-files';
import { unreadLineNumbers } from './sources';

/** Among more, a few explained lines are not worth a second pass. */
const MOST_UNREAD = 20_000;

export function explainedLinesOf(
  files: readonly HeldFile[],
  cluster: Cluster,
  findings: Finding[],
  observations: Observation[],
): Record<string, number> {
  // An observation keeps only a sample of its lines.
  const pasted = cluster
    .derive(remarksOf)
    .filter(
      ({ key, quote, explanation }) => quote.isPicked && isKnown({ ...explanation, id: key }),
    );
  const proofs = [
    ...[...findings, ...observations.filter(isKnown)].flatMap(({ evidence }) => evidence),
    ...pasted.flatMap((remark) => remark.proofs()),
  ];
  const bySource = groupBy(proofs, ({ source }) => source);
  return Object.fromEntries(
    files.flatMap((file) => {
      const { path, unreadLines } = file.summary;
      const own = bySource.get(path);
      if (!own || unreadLines === 0 || unreadLines > MOST_UNREAD) return [];
      const lines = new Set(own.map(({ line }) => line));
      return [[path, unreadLineNumbers(file).filter((line) => lines.has(line)).length]];
    }),
  );
}
