// A mistake that the paste shows is likelier than any of a refusal's usual causes.
import type { MessageId } from '../../../messages/catalogue';
import type { Remark } from '../remarks';

/** Refusals, and the mistakes that bring them about. */
const BROUGHT_ABOUT: Partial<Record<MessageId, string[]>> = {
  'submit.illegal-value': [
    'resource-value',
    'misplaced-in-select',
    'resource-inside-nodes',
    'malformed-dependency',
    'full-width-mark',
  ],
  'submit.illegal-option-value': ['array-range', 'malformed-dependency'],
  'submit.illegal-job-name': ['job-name'],
  'submit.unknown-resource': ['select-in-torque'],
  'submit.directive-error': [
    'grid-engine-option',
    'option-of-other-dialect',
    'unknown-option',
    'option-without-value',
    'stray-word',
    'typographic-dash',
  ],
};

/** `others` are what is said of the pastes as wholes. */
export function withShownCause(remark: Remark, others: Remark[]): Remark {
  const { key, quote, explanation } = remark;
  const mistake = BROUGHT_ABOUT[key as MessageId]
    ?.flatMap((name) => others.filter((each) => each.key === `request:${name}`))
    .find((each) => each.quote.paste === quote.paste);
  if (!mistake) return remark;
  const causes = [mistake.explanation.title, ...explanation.causes];
  return { ...remark, explanation: { ...explanation, causes } };
}
