// Open MPI says that it cannot run a program, and names the program only some lines further down.
import type { Quote } from './quote';
import type { Remark } from './remarks';

const FURTHEST_NAME = 4;

/** The remark with the line that names the program, if it is such a failure. */
export function withNamedProgram(remark: Remark, quotes: Quote[], index: number): Remark {
  if (remark.key !== 'script.mpi-program-missing' || !remark.quote.paste) return remark;
  const named = quotes
    .slice(index + 1, index + 1 + FURTHEST_NAME)
    .find(({ text, paste }) => paste === remark.quote.paste && /^Executable: +\S/.test(text));
  if (!named) return remark;
  return {
    ...remark,
    text: `${remark.text} … ${named.text}`,
    proofs: () => [...remark.proofs(), ...named.proofs()],
  };
}
