// Someone who pastes a listing or a file has a problem, so what is usual in a collection tells here.
import type { Cluster } from '../../cluster';
import type { Output } from '../../../evidence/output';
import type { Proof } from '../../../evidence/proof';
import type { Explanation } from '../../../messages/explain';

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

export function mentions({ readings }: Cluster, words: RegExp): boolean {
  return readings.some(({ output }) => words.test(output.source.text));
}
