// Someone who pastes a listing or a file has a problem, so what is usual in a collection tells here.
import type { Cluster } from '../../cluster';
import type { Output } from '../../../evidence/output';
import type { Proof } from '../../../evidence/proof';
import type { Explanation } from '../../../messages/explain';
import { anyOf, type Words } from '../phrases';

export type Status = Omit<Explanation, 'id'>;

export interface Seen<Key extends string> {
  status: Key;
  text: string;
  proof: Proof;
  jobs?: string[];
  nodes?: string[];
}

export interface Line {
  /** The match's groups. */
  values: string[];
  output: Output;
  proof: Proof;
}

/** More text than this is a whole session or a folder of outputs, and nobody's account of a fault. */
const LONGEST_ACCOUNT = 32 * 1024;

export function isAnAccount({ readings, clock }: Cluster): boolean {
  const sources = new Set(readings.map(({ output }) => output.source));
  const length = [...sources].reduce((sum, { text }) => sum + text.length, 0);
  return clock.capturedAt === undefined && length <= LONGEST_ACCOUNT;
}

const COMPLAINT = anyOf(
  "fail(?:s|ed|ure)?|errors?|problems?|cannot|unable|refused|\\w+n't|not (?:\\w+ )?(?:work|run|start)\\w*",
  'down|stuck|stays?|never|only|why|waits?|no output',
);
/** The first byte of a letter outside ASCII. We cannot tell what another language complains of. */
const OTHER_LANGUAGE = /[\xc3-\xd1\xe3-\xed]/;

/** Healthy clusters have many a setting that would explain a fault, so those need a sign of one. */
export function showsTrouble(cluster: Cluster): boolean {
  const jobs = [...cluster.jobs.values()];
  return (
    mentions(cluster, COMPLAINT) ||
    mentions(cluster, OTHER_LANGUAGE) ||
    jobs.some((job) => job.isQueued)
  );
}

/** Posts quote files in pieces that no parser takes, so these are sought in all the text. */
export function linesLike({ readings }: Cluster, form: RegExp): Line[] {
  const everywhere = new RegExp(form, `${form.flags}gm`);
  return readings.flatMap(({ output }) =>
    [...output.text.matchAll(everywhere)].map((match) => ({
      values: match.slice(1),
      output,
      proof: output.proofAt(match.index),
    })),
  );
}

export function mentions({ readings }: Cluster, words: Words): boolean {
  return readings.some(({ output }) => words.test(output.source.text));
}
