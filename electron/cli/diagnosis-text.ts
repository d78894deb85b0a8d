// What `qtriage diagnose` prints for people.
import type { SourceSummary } from '@shared/api/model';
import { groupBy, unique } from '@shared/base/collections';
import { count, listOf } from '@shared/base/words';
import type { Proof } from '@shared/evidence/proof';
import type { Explanation } from '@shared/messages/explain';
import type { Finding, NotChecked } from '@shared/patterns/finding';
import {
  fullMeaning,
  type Observation,
  type Observations,
} from '@shared/patterns/observations/observation';
import { isWhollyUnread, unreadSentences } from '@shared/patterns/observations/unread';
import { colours } from './colours';
import { clipped, oneLine, proofLines, wrapped } from './layout';

const PAINTS = {
  critical: colours.red,
  error: colours.red,
  warning: colours.yellow,
  info: colours.blue,
  harmless: colours.green,
};
const PROOFS_OF_A_FINDING = 4;
const PROOFS_OF_AN_OBSERVATION = 2;
const COMMANDS_SHOWN = 2;

export function label(level: keyof typeof PAINTS): string {
  return PAINTS[level](colours.bold(level.toUpperCase()));
}

export function meaningLines(
  { meaning, causes, next }: Pick<Explanation, 'meaning' | 'causes' | 'next'>,
  indent: number,
): string[] {
  const margin = ' '.repeat(indent);
  return [
    ...(meaning ? [wrapped(meaning, indent)] : []),
    ...(causes.length > 1 ? [colours.dim(`${margin}Usual causes, the likeliest first:`)] : []),
    ...causes.map((cause) => `${margin}- ${wrapped(cause, indent + 2).trimStart()}`),
    ...next.slice(0, COMMANDS_SHOWN).map((line) => `${margin}${colours.dim('$')} ${oneLine(line)}`),
  ];
}

/** The explanations that have been printed. Each is printed once, whatever it explains. */
export type Explained = Set<string>;

function newMeaningLines(observation: Observation, indent: number, explained: Explained): string[] {
  const text = fullMeaning(observation);
  const isNew = text === '' || !explained.has(text);
  explained.add(text);
  return isNew ? meaningLines(observation, indent) : [];
}

export function findingLines(
  finding: Finding,
  depth: number,
  said: Observation[],
  explained: Explained,
): string[] {
  const indent = depth * 4 + 2;
  const { severity, title, confidence, pattern, summary, notes, evidence, confirmWith } = finding;
  const heading = `${label(severity)} ${colours.bold(title)} (${confidence}) ${colours.dim(pattern)}`;
  return [
    depth === 0 ? heading : `${' '.repeat(indent - 4)}└ ${heading}`,
    ...[summary, ...notes].map((text) => wrapped(text, indent)),
    ...proofLines(evidence.slice(0, PROOFS_OF_A_FINDING), indent + 2),
    ...said.flatMap((each) => [
      wrapped(`${each.title} ${evidence.some(isIn(each)) ? '' : each.seen}`, indent),
      ...newMeaningLines(each, indent + 2, explained),
    ]),
    ...(confirmWith ? [wrapped(`To confirm: ${confirmWith}`, indent)] : []),
  ];
}

function isIn({ evidence }: Observation): (proof: Proof) => boolean {
  return ({ source, line }) => evidence.some((own) => own.source === source && own.line === line);
}

export function observationLines(
  observation: Observation,
  inFull: boolean,
  explained: Explained,
): string[] {
  const { level, title, seen, evidence, isOver } = observation;
  const heading = wrapped(`${level.toUpperCase()} ${title}`, 2).trimStart();
  const lines = [heading.replace(/^\w+/, label(level)), wrapped(seen, 2)];
  if (!inFull || isOver) return lines;
  const places = evidence.slice(0, PROOFS_OF_AN_OBSERVATION).map((each) => {
    return `${each.source}${each.line === null ? '' : `:${each.line}`}`;
  });
  return [
    ...lines,
    colours.cyan(clipped(places.join(', '), 4)),
    ...newMeaningLines(observation, 2, explained),
  ];
}

/** What was read and what was not, which always stands beside the verdict. */
export function readingLines(sources: SourceSummary[], observed: Observations): string[] {
  const formats = unique(sources.flatMap(({ format }) => format?.split(', ') ?? []));
  const files = count(sources.filter((each) => !isWhollyUnread(each)).length, 'file');
  const read = formats.length > 0 ? `Read ${files}: ${listOf(formats, 5)}.` : `Read ${files}.`;
  return [wrapped([read, ...unreadSentences(sources, observed)].join(' '), 0)];
}

function scopeOf({ pattern, checkedOn }: NotChecked): string {
  if (!checkedOn || checkedOn.nodes === 0) return pattern;
  return `${pattern} (checked on ${checkedOn.nodes} of ${count(checkedOn.of, 'node')})`;
}

/** Patterns that were checked on the same share of the nodes make one sentence. */
function partlyCheckedLines(notChecked: NotChecked[]): string[] {
  const partly = notChecked.filter(({ checkedOn }) => checkedOn && checkedOn.nodes > 0);
  return [...groupBy(partly, ({ nodes = [] }) => nodes.join()).values()].flatMap((group) => {
    const { checkedOn, nodes = [] } = group[0] ?? {};
    if (!checkedOn) return [];
    const patterns = listOf(group.map(({ pattern }) => pattern));
    const share = `${checkedOn.nodes} of ${count(checkedOn.of, 'node')}`;
    return wrapped(`Checked on ${share}, and not on ${listOf(nodes)}: ${patterns}.`, 2);
  });
}

function reasonLines(notChecked: NotChecked[]): string[] {
  return [...groupBy(notChecked, ({ reason }) => reason ?? [])].map(([reason, patterns]) =>
    wrapped(`${reason} (${listOf(patterns.map(({ pattern }) => pattern))})`, 2),
  );
}

/** `commands` is how many of the commands that would settle the most are named. */
export function notCheckedLines(notChecked: NotChecked[], commands: number): string[] {
  if (notChecked.length === 0) return [];
  const byCommand = [...groupBy(notChecked, ({ needs }) => needs)];
  const shown = byCommand.sort(([, a], [, b]) => b.length - a.length).slice(0, commands);
  const isAll = shown.length === byCommand.length;
  const heading = colours.bold(`Not checked: ${count(notChecked.length, 'failure')}.`);
  return [
    isAll ? heading : `${heading} Add --all for the commands that would settle them.`,
    ...partlyCheckedLines(notChecked),
    ...reasonLines(notChecked),
    ...shown.flatMap(([command, patterns]) => [
      `  ${colours.dim('$')} ${oneLine(command)}`,
      ...(isAll ? [colours.dim(clipped(listOf(patterns.map(scopeOf)), 6))] : []),
    ]),
  ];
}
