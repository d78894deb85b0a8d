// A paste that holds an error always gets an answer, even if that is only to point at the line.
import { commentOn, type Paste } from './pastes';
import type { Remark } from './remarks';

const FAILURE =
  /\b(?:error|fatal|abort(?:ed)?|exception)\b ?[:!~]|\b(?:unable to|failed (?:to|with)|could not|couldn't|cannot (?:open|create|find|allocate|access))\b|\bexit (?:code|status)\W{1,3}[1-9]|: .*\b(?:not found|denied|failed)\b/i;
/** The capital tells `KeyError` from a word such as `terror`. */
const EXCEPTION = /\w(?:Error|Exception)\b/;
/** A long text may hold such words without being about a failure. */
const LONGEST_PASTE = 16 * 1024;

const OF_A_JOB = /\bjobs?\b|\bqsub\b|#PBS|\.SC\b/i;

const COMMENT = {
  title: 'The text holds an error that qtriage does not know.',
  meaning: "It may be the scheduler's, or another program's.",
};
const COMMENT_IN_A_JOB = {
  ...COMMENT,
  meaning: `${COMMENT.meaning} If it came from a job, the job's error file and exit status say more.`,
  next: ['tracejob -n 7 JOB'],
};

/** For a paste of which nothing else is said. */
export function unexplainedRemarks(paste: Paste): Remark[] {
  if (paste.text.length > LONGEST_PASTE) return [];
  const failures = paste.quotes.filter(({ text }) => FAILURE.test(text) || EXCEPTION.test(text));
  // A sentence that ends in a colon only announces the error.
  const stated = failures.filter(({ text }) => !text.endsWith(':'));
  const quote = stated.find(({ frame }) => frame !== 'prose') ?? stated[0] ?? failures[0];
  const comment = OF_A_JOB.test(paste.text) ? COMMENT_IN_A_JOB : COMMENT;
  return quote ? [commentOn(quote, 'error:unexplained', comment, paste)] : [];
}
