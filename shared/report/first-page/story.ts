import { unique } from '../../base/collections';
import { count } from '../../base/words';
import type { Confidence } from '../../patterns/finding';
import type { ReportFacts } from '../facts';
import { hasPlainWords, plainWordsOf, sentence } from '../plain/plain-words';
import type { Chain, Outline } from './outline';

export const MOST_TOLD = 3;

/** How many errors stand that no finding accounts for. */
export function unexplainedErrors({ observed }: ReportFacts): number {
  return Math.min(observed.worthReading, observed.observations.length);
}

export function titleText({ chains, cluster, began, ended }: Outline, facts: ReportFacts): string {
  const [first] = chains;
  const prefix = cluster ? `${cluster}: ` : '';
  if (!first && began && ended) return `${prefix}An incident with no known cause`;
  if (!first && facts.observed.isAnyKnown) return `${prefix}Errors whose cause is not confirmed`;
  if (!first)
    return (
      prefix + (unexplainedErrors(facts) > 0 ? 'Errors with no known cause' : 'No fault found')
    );
  const { finding } = first.felt;
  const headline = hasPlainWords(finding) ? plainWordsOf(finding).headline : finding.title;
  return prefix + headline;
}

/** What people saw, in words that every user may read. */
export function effectsOf({ chains, began, ended }: Outline): string[] {
  if (chains.length === 0) return began && ended ? ['The cluster did not work as it should.'] : [];
  return unique(chains.slice(0, MOST_TOLD).map(({ felt }) => plainWordsOf(felt.finding).effect));
}

export function summaryText(outline: Outline, facts: ReportFacts): string {
  const { notChecked, past } = facts;
  const errors = unexplainedErrors(facts);
  const { chains, shownStatus } = outline;
  const effects = effectsOf(outline);
  const untold = chains.length - MOST_TOLD;
  const fault = `${errors > 0 ? 'known ' : ''}fault${chains.length > 0 ? ' of the cluster' : ''}`;
  const [kinds, them] = [
    `${count(errors, 'kind')} of error or warning`,
    errors > 1 ? 'them' : 'it',
  ];
  const [seen, verdict] = facts.observed.isAnyKnown
    ? [
        `The evidence has ${kinds}. The details say what is known of ${them}.`,
        'No other fault was found',
      ]
    : [
        `The evidence has ${kinds} that no known fault explains. The details quote ${them}.`,
        `No ${fault} was found`,
      ];
  const lacking =
    notChecked.length > 0
      ? ` There was too little evidence to check for ${count(notChecked.length, 'kind')} of fault.`
      : '';
  return [
    ...effects,
    untold > 0 && `The details tell of ${count(untold, 'further problem')}.`,
    !shownStatus && errors > 0 && seen,
    !shownStatus && `${verdict} in what could be checked.${lacking}`,
    !shownStatus &&
      past.length > 0 &&
      `The logs show ${count(past.length, 'earlier problem')}, which the details list.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function hedged(cause: string, confidence: Confidence): string {
  if (confidence === 'confirmed') return `${sentence(cause)}.`;
  const lead =
    confidence === 'likely' ? 'The likely cause' : 'A possible cause, not yet confirmed,';
  return `${lead} is that ${cause}.`;
}

/** The cause, in words that every user may read. Empty for a failure that has none. */
export function plainCauseOf({ root: { finding } }: Chain): string {
  const { cause } = plainWordsOf(finding);
  return cause && hedged(cause, finding.confidence);
}

/** The findings whose own sentence adds the particular that a manager will ask for. */
const SAYS_WHAT_EXACTLY = [
  'node-differs',
  'health-check-failed',
  'hardware-error',
  'node-offline',
  'spool-full',
  'setting-amiss',
];

function causeOf(chain: Chain, { observed }: ReportFacts): string {
  const { finding } = chain.root;
  if (!hasPlainWords(finding))
    return `${finding.title} (${finding.confidence}). ${finding.summary}`;
  const hasClues = (observed.explanations[finding.id] ?? []).length > 0;
  const why = hasClues
    ? 'The details quote messages that may explain it.'
    : 'What led to this has not been established.';
  return [
    plainCauseOf(chain),
    SAYS_WHAT_EXACTLY.includes(finding.pattern) && finding.summary,
    plainWordsOf(finding).isShallow && why,
  ]
    .filter(Boolean)
    .join(' ');
}

/** With several faults, each cause says which it is of. */
export function causesOf({ chains }: Outline, cause: (chain: Chain) => string): string[] {
  const told = chains.slice(0, MOST_TOLD).filter((chain) => cause(chain) !== '');
  const label = ({ felt }: Chain): string =>
    chains.length > 1 ? `${plainWordsOf(felt.finding).headline}: ` : '';
  return unique(told.map((chain) => label(chain) + cause(chain)));
}

export function causeText(outline: Outline, facts: ReportFacts): string {
  return causesOf(outline, (chain) => causeOf(chain, facts)).join('\n\n');
}
