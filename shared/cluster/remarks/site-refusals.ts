// A site's hook or submit filter refuses a job in its own words, with no program's name before them.
import { subjectOfRefusal } from '../../messages/refusals';
import { anyOf } from './phrases';
import type { Quote } from './quote';
import type { Remark } from './remarks';

const PLAIN_REFUSAL =
  /\b(?:job (?:was )?(?:not submitted|rejected)|is not (?:permitted|allowed))\b/i;
/** Any program may use these words, so they count only beside a subject of the scheduler's. */
const FORBIDS =
  /\b(?:(?:not|no longer) (?:currently )?(?:supported|permitted|allowed|accepted)|must (?:specify|request)|exceeds)\b/i;
const OF_A_REQUEST = /\b(?:jobs?|queues?|project|allocation|walltime|submissions?)\b/i;

/** A filter or wrapper may shout its refusal, with no command in sight. */
const SHOUTED = /\b(?:qsub|pbs|submit filter) error\b:?|\berror: /i;
const DEMANDS = anyOf(
  'must (?:be|specify|request|provide)',
  'not a member',
  'no (?:valid |active )?(?:project|allocation|account)',
  'insufficient (?:balance|funds|allocation)',
  'invalid (?:project|account)',
);

/** Tools hand on the site's words behind their own prefix, often far from any command. */
const FAILED_SUBMISSION = anyOf(
  "(?:fail\\w*|unable|cannot|can't|could ?n[o']t|error)(?: \\w+){0,2} (?:submit|submission|[qm]sub)\\w*",
  '(?:submission|submit|[qm]sub)(?: \\w+){0,2}:? (?:fail|error|reject|refus|denied)\\w*',
);
const STATES_A_RULE = anyOf(
  '(?:not|no longer) (?:\\w+ ){0,3}(?:permitted|allowed|accepted|authori[sz]ed|valid|a member|enough|sufficient)',
  'must (?:be|have|specify|request|provide|use|include|set)',
  'please (?:specify|provide|request)',
  '(?:is|are) (?:required|mandatory|overdrawn|expired|disabled|restricted|locked|suspended|inactive)',
  'has (?:expired|no)',
  '(?:needs?|requires?) at least',
  'exceed(?:s|ed)|insufficient|too (?:many|few|large|long)',
  '(?:invalid|unknown|no such|no valid|no active|missing) (?:project|account|allocation|queue)',
);
/** The reporter's own sentences, and the comments of a script. */
const OF_A_PERSON = /\b(?:I|[Ww]e|[Mm]y|[Oo]ur|should|would|maybe|if)\b|\?$/;
/** A longer paste is not about one submission. */
const LONGEST_ACCOUNT = 16 * 1024;

const NO_REASON = /^(?:```|(?:\S*[$%] )?qsub(?: |$)|PBS +-)|:$/;
const LONGEST_REASON = 200;
const MOST_LINES_OF_A_REASON = 6;

/** Whether a line that stands near a `qsub` command reads as the site's refusal of the job. */
export function soundsLikeRefusal(text: string): boolean {
  return PLAIN_REFUSAL.test(text) || (FORBIDS.test(text) && OF_A_REQUEST.test(text));
}

/** Whether a line reads as the site's refusal by itself. */
export function isShoutedRefusal(text: string): boolean {
  return SHOUTED.test(text) && DEMANDS.test(text) && OF_A_REQUEST.test(text);
}

/** Whether a line states a rule about a request, in a text that tells of a failed submission. */
export function isReasonOfFailedSubmission(text: string, paste: string): boolean {
  if (paste.length > LONGEST_ACCOUNT || !STATES_A_RULE.test(text)) return false;
  const subject = subjectOfRefusal(text);
  // An exception in such a text is more likely the tool's than a hook's.
  if (!subject || ['crash', 'set-up'].includes(subject.name)) return false;
  if (isShoutedRefusal(text) && /\bsubmit/i.test(text)) return true;
  return !OF_A_PERSON.test(text) && FAILED_SUBMISSION.test(paste);
}

function distanceTo(remark: Remark, above: Quote): number {
  const [[own], [other]] = [remark.proofs(), above.proofs()];
  return own?.source === other?.source ? (own?.line ?? 0) - (other?.line ?? 0) : Infinity;
}

/** The lines that the filter may have printed, the nearest first. They end at the command. */
function linesAbove(remark: Remark, before: Quote[]): Quote[] {
  const lines: Quote[] = [];
  for (const quote of [...before].reverse()) {
    const distance = distanceTo(remark, quote);
    if (distance > MOST_LINES_OF_A_REASON || NO_REASON.test(quote.text)) break;
    // A filter may draw a box around its words.
    const isWords = /[a-z]/i.test(quote.text);
    if (isWords && (distance <= 1 || !OF_A_PERSON.test(quote.text))) lines.push(quote);
  }
  return lines;
}

/** Torque's qsub only says that the filter refused. The filter has printed its reason above. */
export function withFiltersReason(remark: Remark, quotes: Quote[], index: number): Remark {
  if (remark.key !== 'submit.submit-filter-refused') return remark;
  const before = quotes.slice(Math.max(0, index - MOST_LINES_OF_A_REASON), index);
  const lines = linesAbove(remark, before);
  const adjacent = lines.find((quote) => distanceTo(remark, quote) <= 1);
  const above = lines.find(({ text }) => subjectOfRefusal(text)) ?? adjacent;
  if (!above) return remark;

  const { text } = above;
  const reason = text.length > LONGEST_REASON ? `…${text.slice(-LONGEST_REASON)}` : text;
  const meaning = `A line above it is most likely the filter's reason: “${reason}” ${remark.explanation.meaning}`;
  const causes = subjectOfRefusal(text)?.causes ?? remark.explanation.causes;
  return {
    ...remark,
    explanation: { ...remark.explanation, meaning, causes },
    proofs: () => [...remark.proofs(), ...above.proofs()],
  };
}
