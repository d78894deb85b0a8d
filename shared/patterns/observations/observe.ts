import { groupBy, sum, unique } from '../../base/collections';
import { sh } from '../../base/shell';
import { compareNames, count, listOf, named } from '../../base/words';
import type { Cluster } from '../../cluster/cluster';
import type { Proof } from '../../evidence/proof';
import { compareJobIds } from '../../formats/job-id';
import { formatWallTime } from '../../formats/values/time';
import { fromSpeaker } from '../../messages/error-forms';
import { dialectOfMessage } from '../../messages/explain';
import { ownAdvice } from '../../messages/own-advice';
import { isSiteId } from '../../messages/site-messages';
import { templateOf } from '../../messages/template';
import type { Context } from '../pattern';
import { inHome } from '../steps/common';
import { oddNodes } from './differences';
import type { Observation } from './observation';
import type { Quote, Trend } from '../../cluster/remarks/quote';
import { readQuote, type Remark, remarksOf, withoutStamp } from '../../cluster/remarks/remarks';
import { isOver, levelOfRemark, tellingOf } from './standing';

/** The remarks of one key, the most telling first. */
export type Remarks = [Remark, ...Remark[]];

const MOST_OBSERVATIONS = 30;
/** Of what was collected wholesale and is only of interest. */
const MOST_SLIGHT = 4;
const MOST_PROOFS = 8;
const QUOTED_LENGTH = 240;
const TORQUES_FILES = /\/(?:torque\.cfg|server_name|server_priv\/nodes)\b/;
const SAFE_NAME = /^\w[\w.@[\]-]*$/;

/** Which fields of a wording may fill each blank of a command. */
const BLANKS: Record<string, string[]> = {
  USER: ['user'],
  SERVER: ['server'],
  HOST: ['host'],
  PARENT: ['parent'],
  ADDRESS: ['address'],
};

const TRENDS: Record<Trend['kind'], string> = {
  new: 'Earlier days did not have it.',
  surging: 'It is far more frequent than on earlier days.',
  'one-node': 'No other node logs it.',
};

/** Where nothing shows the dialect, a command names the usual folder of each. */
function homeFor(command: string, { quote, message }: Remark, context: Context): string {
  if (context.cluster.dialect) return String(inHome(context, '')).replace(/\/$/, '');
  const dialect = TORQUES_FILES.test(command)
    ? 'torque'
    : (quote.dialect ?? (message && dialectOfMessage(message)));
  return `/var/spool/${dialect ?? '{pbs,torque}'}`;
}

/** A command with its blanks filled in, where the names are known and plainly names. */
function filledIn(command: string, remark: Remark, context: Context): string {
  const { fields, jobs, nodes } = remark;
  const values: Record<string, string | undefined> = { JOB: jobs[0], NODE: nodes[0] };
  for (const [blank, names] of Object.entries(BLANKS)) {
    values[blank] = names.map((name) => fields[name]?.replace(/:\d+$/, '')).find(Boolean);
  }
  values.SERVER ??= context.cluster.serverName;
  return command
    .replaceAll('$PBS_HOME', () => homeFor(command, remark, context))
    .replace(/\b[A-Z]{3,}\b/g, (blank) => {
      const value = values[blank];
      return value !== undefined && SAFE_NAME.test(value) ? String(sh`${value}`) : blank;
    });
}

/** The message itself, short enough for a sentence. */
function wordsOf({ text, literal = '' }: Remark): string {
  const line = withoutStamp(text);
  const spoken = line.length > QUOTED_LENGTH ? fromSpeaker(line) : line;
  const at = spoken.indexOf(literal);
  const isCutOff = spoken.length > QUOTED_LENGTH && at + literal.length >= QUOTED_LENGTH;
  const start = spoken.lastIndexOf(' ', at - QUOTED_LENGTH / 2) + 1;
  const words = isCutOff && start > 0 ? `…${spoken.slice(start)}` : spoken;
  return words.length > QUOTED_LENGTH ? `${words.slice(0, QUOTED_LENGTH - 1)}…` : words;
}

/** One entry has several wordings, and a reader of a paste would look for the quoted one again. */
function areWordedAlike(first: Remark, remarks: Remark[]): boolean {
  if (!first.quote.isPicked || first.isOwnWords) return true;
  const formOf = ({ text, quote }: Remark): string =>
    quote.frame === 'log' ? templateOf(withoutStamp(text)) : text;
  const form = formOf(first);
  return remarks.every((each) => !each.quote.isMixed && formOf(each) === form);
}

function seenIn(first: Remark, tally: Tally, isRepeated: boolean): string {
  const { count: times, nodes, jobs, lastAt, isOver } = tally;
  const { trend } = first.quote;
  const where = [
    times > 1 && (isRepeated ? count(times, 'time') : `in ${count(times, 'line')}`),
    nodes.length > 0 && `on ${listOf(nodes)}`,
    jobs.length > 0 && `for ${named('job', jobs)}`,
  ].filter(Boolean);
  const more = [
    trend && TRENDS[trend.kind],
    isOver && lastAt && `It stopped at ${formatWallTime(lastAt)}, and all has looked well since.`,
  ].filter(Boolean);
  const words = first.isOwnWords ? wordsOf(first) : `“${wordsOf(first)}”`;
  const seen = `${['Seen', ...where].join(' ')}${isRepeated ? '' : ', such as'}: ${words}`;
  return more.length > 0 || first.isOwnWords ? [`${seen}.`, ...more].join(' ') : seen;
}

type Tally = Pick<Observation, 'count' | 'nodes' | 'jobs' | 'lastAt' | 'isOver'>;

function distinct(proofs: Proof[]): Proof[] {
  return [...new Map(proofs.map((proof) => [`${proof.source}:${proof.line}`, proof])).values()];
}

/** A message's causes have been chosen for its scheduler already. */
function causesOf(
  { explanation, message, quote }: Remark,
  { dialect, version }: Cluster,
): string[] {
  if (message) return explanation.causes;
  return ownAdvice(explanation.causes, { dialect: dialect ?? quote.dialect, version }, quote.paste);
}

export function observationOf(remarks: Remarks, context: Context): Observation {
  const { cluster, log } = context;
  const [first] = remarks;
  const { title, meaning, next } = first.explanation;
  // What is over on one node must not be named beside what goes on elsewhere.
  const alike = remarks.filter((each) => isOver(each, cluster) === isOver(first, cluster));
  const nodes = alike.flatMap((each) => each.nodes).map((name) => cluster.node(name)?.name ?? name);
  const lastAt = alike.reduce((latest, { quote }) => Math.max(latest, quote.lastAt || 0), 0);
  const tally: Tally = {
    nodes: unique(nodes).sort(compareNames),
    jobs: unique(alike.flatMap((each) => each.jobs)).sort(compareJobIds),
    count: sum(alike.map(({ quote }) => quote.count)),
    lastAt: lastAt ? log.time.wallTimeOf(lastAt) : undefined,
    isOver: isOver(first, cluster) || undefined,
  };
  const proofs = alike.slice(0, MOST_PROOFS).flatMap((each) => each.proofs());
  return {
    id: first.key,
    level: levelOfRemark(first, cluster),
    title,
    words: first.explanation.isVague ? wordsOf(first) : undefined,
    seen: seenIn(first, tally, areWordedAlike(first, alike)),
    meaning,
    causes: causesOf(first, cluster),
    next: next.map((command) => filledIn(command, first, context)),
    ...tally,
    evidence: distinct(proofs).slice(0, MOST_PROOFS),
    family: first.message?.family,
    isEffect: first.message?.isEffect ?? first.key.startsWith('status:started'),
  };
}

/** A template that is no error, and stands out only by how often or where it is logged. */
function ofTrend(quote: Quote): Remark | undefined {
  if (!quote.trend) return undefined;
  // Any day brings a kind of request that the day before lacked.
  if (quote.trend.kind !== 'surging' && /\bType \d+ request/.test(quote.text)) return undefined;
  const key = `template:${templateOf(withoutStamp(quote.text))}`;
  const title =
    quote.trend.kind === 'surging'
      ? `A message is logged ${quote.trend.times} times as often as before.`
      : `A message is ${quote.trend.kind === 'new' ? 'new' : 'logged on one node only'}.`;
  const { text, jobs, host, isOfNode } = quote;
  return {
    key,
    quote,
    explanation: {
      id: key,
      level: 'info',
      title,
      meaning: '',
      causes: [],
      next: [],
      isVague: true,
    },
    fields: {},
    text,
    jobs,
    nodes: isOfNode && host ? [host] : quote.nodes,
    proofs: () => quote.proofs(),
  };
}

/** A whole log is full of jobs that wait, end and are deleted. Those are not worth a remark. */
function isWorthListing({ quote, explanation, message }: Remark): boolean {
  if (/^(admin\.|daemon\.(started|server-ready|reread)$)/.test(explanation.id)) return false;
  if (quote.isPicked) return true;
  if (explanation.level === 'harmless' || (message?.isOrdinary && !quote.trend)) return false;
  if (isSiteId(explanation.id)) return true;
  if (explanation.level !== 'info') return true;
  if (explanation.id === 'unknown-error') return !quote.text.includes('Reject reply code');
  // A job's comment may say why it cannot run. The rest is the daily round of a busy cluster.
  const isDaily = /^(client\.|waiting\.insufficient-resource$)/.test(explanation.id);
  return quote.frame !== 'log' && !isDaily;
}

function ofLogs(quotes: Quote[], { dialect, version }: Cluster): Remark[] {
  return quotes.flatMap((quote) => {
    const remarks = readQuote(quote, { dialect, version }).filter(isWorthListing);
    return remarks.length > 0 ? remarks : (ofTrend(quote) ?? []);
  });
}

/** Remarks by their key, the most telling first. */
export function ranked(remarks: Remark[], cluster: Cluster): Remarks[] {
  const telling = new Map(remarks.map((remark) => [remark, tellingOf(remark, cluster)]));
  const sorted = [...remarks].sort((a, b) => (telling.get(b) ?? 0) - (telling.get(a) ?? 0));
  const groups = [...groupBy(sorted, ({ key }) => key).values()] as Remarks[];
  // Of equals, that which was said more often comes first.
  const worth = (group: Remarks): number =>
    (telling.get(group[0]) ?? 0) - 1 / (1 + sum(group.map(({ quote }) => quote.count)));
  const worths = new Map(groups.map((group) => [group, worth(group)]));
  return groups.sort((a, b) => (worths.get(b) ?? 0) - (worths.get(a) ?? 0));
}

/** What the evidence says beside the findings. `logged` are the templates of its logs. */
export function observe(context: Context, logged: Quote[]): Observation[] {
  const { cluster } = context;
  const remarks = [...cluster.derive(remarksOf).filter(isWorthListing), ...ofLogs(logged, cluster)];
  const groups = ranked(remarks, cluster);
  const slight = groups.filter(
    ([first]) => !first.quote.isPicked && levelOfRemark(first, cluster) === 'info',
  );
  const leftOut = new Set(slight.slice(MOST_SLIGHT));
  const said = groups
    .filter((group) => !leftOut.has(group))
    .slice(0, MOST_OBSERVATIONS)
    .map((group) => observationOf(group, context));
  return [...said, ...oddNodes(cluster)];
}
