// Reads what a quoted line says: a known message, an exit status, or an error by its form.
import { unique } from '../../base/collections';
import type { Cluster } from '../cluster';
import type { Proof } from '../../evidence/proof';
import type { Dialect } from '../../formats/dialect';
import type { Block } from '../../formats/entry';
import { bareJobId } from '../../formats/job-id';
import { parseLogLine } from '../../formats/logs/parse-line';
import type { Software } from '../../messages/codes/codes';
import { codeOfFailedClient } from '../../messages/compose';
import { fromSpeaker, speakerOf } from '../../messages/error-forms';
import {
  dialectOfMessage,
  exitStatusIn,
  explainExit,
  explainMessage,
  type Explanation,
  saysOnlyStatus,
  softwareBy,
} from '../../messages/explain';
import { type Identified, identify } from '../../messages/identify';
import { inEnglish } from '../../messages/in-english';
import { levelOf } from '../../messages/level';
import type { Message } from '../../messages/message';
import { isSiteId } from '../../messages/site-messages';
import { templateOf } from '../../messages/template';
import type { Fields } from '../../messages/wording';
import { withCauses } from './consequences';
import { isExample } from './guides';
import { withNamedProgram } from './named-program';
import { type Paste, pastesOf } from './pastes';
import { restored } from './posts/restore';
import type { Quote } from './quote';
import { requestRemarks } from './requests/request-remarks';
import { withShownCause } from './requests/shown-cause';
import { withFiltersReason } from './site-refusals';
import { statusRemarks } from './statuses';
import { clippedIdRemarks } from './symptoms/clipped-id';
import { symptomRemarks } from './symptoms/symptom-remarks';
import { promptsOf, quotesOf } from './text-quotes';
import { unexplainedRemarks } from './unexplained';
import { unknownErrorIn } from './unknown-errors';

/** What one quote says. Remarks with the same key make one observation. */
export interface Remark {
  key: string;
  quote: Quote;
  explanation: Explanation;
  /** Left out for what has no entry in the catalogue. */
  message?: Message;
  fields: Fields;
  /** The words themselves, which may go on over the following lines. */
  text: string;
  /** The part of the text by which its message was known. */
  literal?: string;
  /** The text is our own account of a status, so it must not be shown as a quotation. */
  isOwnWords?: boolean;
  /** An earlier error of the same paste, from which this one may follow. */
  follows?: Remark;
  jobs: string[];
  nodes: string[];
  proofs(): Proof[];
}

/** The statuses that a signal or the shell gives, which say more than that a script failed. */
const LOWEST_TELLING_STATUS = 126;
const WORTH = { error: 30, warning: 24, info: 18, harmless: 0 };
const WORTH_OF_SYMPTOM = 13;
const BELOW_A_CAUSE = 3;
/** A longer paste is not about one fault, so its other lines say nothing of a message's cause. */
const LONGEST_ACCOUNT = 8 * 1024;
const LOCAL_FAULTS = [
  'auth.trqauthd-user-lookup',
  'auth.munge-not-running',
  'client.trqauthd-unreachable',
  'client.trqauthd-gave-no-answer',
];
const A_CLIENT = /\b(?:q(?:sub|stat|del|mgr|term|run|alter|hold|rls)|pbsnodes)\b/;
const PLAUSIBLE_HOST = /^[\w][\w.[\]-]*$/;

export function withoutStamp(line: string): string {
  return parseLogLine(line, 0)?.text ?? line;
}

/** People retell a command's refusal without its prefix: in quotes, alone, or beside the command. */
function isRetold({ id, wording: { literal } }: Identified, quote: Quote, text: string): boolean {
  if (!quote.paste || !/^(?:client|submit|auth)\./.test(id)) return false;
  const [before = '', after = ''] = text.split(literal);
  const isSetOff = /(?:^|["'`“‘])$/.test(before) && /^[ .]?(?:$|["'`”’])/.test(after);
  return A_CLIENT.test(isSetOff ? quote.paste : before);
}

function fitsFrame(known: Identified, quote: Quote, text: string): boolean {
  const { message, wording } = known;
  if (message.needs === undefined) return true;
  if (quote.isForeign) return false;
  const isFramed = quote.frame === 'log' || quote.frame === 'command';
  // Torque's server puts its reason after a code's words, whichever tool then prints them.
  const hasReason = text.includes(`${wording.literal} MSG=`);
  if (message.needs === 'context' || isFramed || hasReason) return true;
  return speakerOf(text) !== undefined || isRetold(known, quote, text);
}

function knownIn(text: string, quote: Quote): Identified[] {
  return identify(text).filter((each) => fitsFrame(each, quote, text));
}

/** A message that starts on the quote's line and ends on a later one. */
function wrappedIn(quote: Quote, own: Identified[]): [Identified, string, number] | undefined {
  if (!quote.isPicked) return undefined;
  for (let more = 1; quote.following[more - 1]; more++) {
    const rest = quote.following.slice(0, more);
    // A mail program breaks at a space, and a terminal anywhere.
    for (const text of [' ', ''].map((joint) => [quote.text, ...rest].join(joint))) {
      const [best] = knownIn(text, quote);
      if (!best || best.wording.text.includes('...')) continue;
      const elsewhere = [...own, ...identify(rest.join(' '))];
      if (!elsewhere.some(({ id }) => id === best.id)) return [best, text, more];
    }
  }
  return undefined;
}

function nodesOf(quote: Quote, { node }: Fields, message?: Message): string[] {
  const named = node?.replace(/[/:].*/, '');
  if (named && PLAUSIBLE_HOST.test(named)) return [named];
  if (quote.nodes.length > 0) return quote.nodes;
  const isOwn = quote.isOfNode ?? ['mom', 'kernel'].includes(message?.printedBy ?? '');
  return isOwn && quote.host ? [quote.host] : [];
}

/** A command that cannot authenticate, or whose submission is refused, is about no job that the text names elsewhere. */
function jobsAround({ jobs, text, paste }: Quote, message?: Message): string[] {
  const isRefused = ['authentication-fails', 'submission-refused'].includes(message?.family ?? '');
  const isOfNoJob = isRefused && message?.printedBy === 'client';
  return paste && isOfNoJob ? jobs.filter((id) => text.includes(id)) : jobs;
}

function keyOf({ id }: Explanation, { text }: Quote): string {
  if (id !== 'unknown-error') return id;
  // A server and a MoM log one refusal, each with the other's address.
  const words = fromSpeaker(withoutStamp(text)).replace(/(Reject reply .*), from .*/, '$1');
  return `error:${templateOf(words)}`;
}

function remarkOf(quote: Quote, explanation: Explanation, known?: Identified, more = 0): Remark {
  const fields = known?.fields ?? {};
  const text = [quote.written ?? quote.text, ...quote.following.slice(0, more)].join(' ');
  const parent = bareJobId(fields.parent ?? '');

  return {
    key: keyOf(explanation, quote),
    quote,
    explanation,
    message: known?.message,
    fields,
    text,
    literal: known?.wording.literal,
    jobs: unique([bareJobId(fields.job ?? ''), ...jobsAround(quote, known?.message)]).filter(
      (id) => id !== parent,
    ),
    nodes: nodesOf(quote, fields, known?.message),
    proofs: () => quote.proofs(more),
  };
}

function ofExitStatus(quote: Quote, software: Software): Remark | undefined {
  const status = exitStatusIn(quote.text);
  if (!quote.isPicked || quote.isForeign || status === undefined) return undefined;
  if (status >= 0 && status < LOWEST_TELLING_STATUS) return undefined;
  // Any program may report an exit status; only the scheduler writes it so.
  const isSchedulers = /exit_status|Exit Status:/i.test(quote.text) || status < -1 || status > 256;
  const explanation = isSchedulers ? explainExit(status, software) : undefined;
  return explanation && remarkOf(quote, explanation);
}

function ofForm(quote: Quote, software: Software): Remark | undefined {
  const [explanation, more] = unknownErrorIn(quote, software) ?? [];
  return explanation && remarkOf(quote, explanation, undefined, more);
}

/** That a line is harmless is worth saying only where it sounds otherwise. */
function soundsWrong(text: string): boolean {
  return levelOf(text) !== undefined || /\b(?:no|not|too|inappropriate)\b/i.test(text);
}

/** Quotes of one text share their messages. Outside a paste, nothing else bears on what they mean. */
const explained = new WeakMap<Identified, Explanation>();

function explanationOf(
  known: Identified,
  { paste }: Quote,
  text: string,
  software: Software,
): Explanation {
  if (paste !== undefined) {
    const around = paste.length <= LONGEST_ACCOUNT ? paste : '';
    return explainMessage(known.id, softwareBy(known, software), text, around);
  }
  const explanation = explained.get(known) ?? explainMessage(known.id, software, text);
  explained.set(known, explanation);
  return explanation;
}

/** The most telling message of a line and, if that is another cause, the next. */
export function readQuote(
  quote: Quote,
  cluster: Software,
  messages = identify(quote.text),
): Remark[] {
  // A pasted journal comes here from the logs' store, with its lines still cut.
  const whole =
    quote.isPicked && quote.paste === undefined && quote.frame === 'log'
      ? restored(inEnglish(quote.text))
      : quote.text;
  if (whole !== quote.text)
    return readQuote({ ...quote, text: whole, written: quote.text, paste: '' }, cluster);
  const software = { version: cluster.version, dialect: cluster.dialect ?? quote.dialect };
  const own = messages.filter((each) => fitsFrame(each, quote, quote.text));
  const [known = own[0], text = quote.text, more] = wrappedIn(quote, own) ?? [];
  if (!known || saysOnlyStatus(known)) {
    const composed = ofExitStatus(quote, software) ?? (known ? undefined : ofForm(quote, software));
    return composed ? [composed] : [];
  }
  if (known.message.level === 'harmless' && !soundsWrong(text)) return [];
  const second = own.find(({ id, message }) => {
    // A site's rule must not hide the catalogue's entry, which may raise a family's finding.
    if (isSiteId(known.id)) return !isSiteId(id);
    const isTelling = !message.isEffect && message.level !== 'harmless';
    return id !== known.id && isTelling && message.needs !== 'frame' && message.causes;
  });
  return [
    remarkOf(quote, explanationOf(known, quote, text, software), known, more),
    ...(second ? [remarkOf(quote, explainMessage(second.id, software, quote.text), second)] : []),
  ];
}

/** Torque's commands blame the server after any failure to connect, even to authenticate. */
function withoutFalseBlame(remarks: Remark[]): Remark[] {
  const sourceOf = (remark: Remark): string | undefined => remark.proofs()[0]?.source;
  const unconfirmed = remarks.filter(({ key }) => LOCAL_FAULTS.includes(key));
  const sources = new Set(unconfirmed.map(sourceOf));
  return remarks.filter(
    (remark) => remark.key !== 'client.server-host-unreachable' || !sources.has(sourceOf(remark)),
  );
}

/** A tool repeats a refusal as `qsub`'s exit status, which says less than the refusal's own words. */
function withoutEchoes(remarks: Remark[]): Remark[] {
  const refused = new Set(
    remarks.flatMap(
      ({ message, quote }) => (message?.family === 'submission-refused' && quote.paste) || [],
    ),
  );
  const isEcho = ({ message, quote }: Remark): boolean =>
    !message &&
    refused.has(quote.paste ?? '') &&
    !speakerOf(quote.text) &&
    codeOfFailedClient(`qsub ${quote.text}`) !== undefined;
  return remarks.filter((remark) => !isEcho(remark));
}

function isSymptom({ key }: Remark): boolean {
  return key.startsWith('symptom:');
}

function isOnlyText({ entries }: Block): boolean {
  return entries.every(({ kind }) => kind === 'message');
}

function remarksOfPaste(paste: Paste, statuses: Remark[], cluster: Cluster): Remark[] {
  const mistakes = requestRemarks(paste);
  const symptoms = symptomRemarks(paste, [...paste.remarks, ...mistakes, ...statuses]);
  const clipped = clippedIdRemarks(paste, [...paste.remarks, ...symptoms], cluster);
  const said = [...mistakes, ...(clipped.length > 0 ? clipped : symptoms)];
  const isSilent = said.length + paste.remarks.length === 0 && cluster.blocks.every(isOnlyText);
  return isSilent ? unexplainedRemarks(paste) : said;
}

/** What a look's pastes, outputs and attributes say. Use it through `cluster.derive`. */
export function remarksOf(cluster: Cluster): Remark[] {
  const software = { dialect: cluster.dialect, version: cluster.version };
  const quotes = quotesOf(cluster);
  // Thousands of waiting jobs may have the same comment.
  const byText = new Map(
    unique(quotes.map(({ text }) => text)).map((text) => [text, identify(text)]),
  );
  const read = quotes.flatMap((quote, index) =>
    readQuote(quote, software, byText.get(quote.text)).map((remark) =>
      withNamedProgram(withFiltersReason(remark, quotes, index), quotes, index),
    ),
  );
  const pastes = pastesOf([...quotes, ...promptsOf(cluster)], read, cluster.dialect);
  const statuses = statusRemarks(cluster);
  const ofPastes = pastes.flatMap((paste) => remarksOfPaste(paste, statuses, cluster));
  // A symptom says more of its line than that it is some error.
  const told = new Set(ofPastes.filter(isSymptom).map(({ quote }) => quote));
  const ofLines = read.filter(
    ({ quote, explanation }) =>
      explanation.id !== 'unknown-error' || explanation.level !== 'info' || !told.has(quote),
  );
  const tied = withCauses(withoutEchoes(ofLines)).map((each) => withShownCause(each, ofPastes));
  // A line may be read twice, as text and as an attribute. The attribute comes later, and wins.
  const byPlace = new Map<unknown, Remark>();
  for (const remark of [...tied, ...ofPastes, ...statuses]) {
    const [proof] = remark.quote.isPicked ? remark.proofs() : [];
    const isDescribed = proof !== undefined && isExample(cluster, proof);
    // A guide describes symptoms that nobody has.
    if (isDescribed && isSymptom(remark)) continue;
    const quote: Quote = isDescribed ? { ...remark.quote, frame: 'described' } : remark.quote;
    byPlace.set(proof ? `${remark.key} ${proof.source}:${proof.line}` : remark, {
      ...remark,
      quote,
    });
  }
  return withoutFalseBlame([...byPlace.values()]);
}

/** The dialect to give advice in. With no listing or log to tell it, a paste's messages may. */
export function dialectToAdvise(cluster: Cluster): Dialect | undefined {
  if (cluster.dialect) return cluster.dialect;
  const [dialect, other] = unique(
    cluster
      .derive(remarksOf)
      .map(({ quote, message }) => quote.dialect ?? (message && dialectOfMessage(message))),
  );
  return other ? undefined : dialect;
}

function ownWorthOf({ explanation, message }: Remark): number {
  const { id, level, causes, meaning } = explanation;
  if (id.startsWith('exit-status:')) return id.includes('-status:-') ? 19 : 10;
  // What a listing shows ranks above what is guessed from somebody's words.
  if (id.startsWith('status:')) return Math.max(WORTH[level] - 10, WORTH_OF_SYMPTOM + 0.5);
  if (id.startsWith('refusal:')) return WORTH.info;
  if (id.startsWith('request:')) return 17;
  if (id.startsWith('symptom:')) return WORTH_OF_SYMPTOM;
  if (id.startsWith('template:')) return 4;
  if (!message)
    return (level === 'info' ? 6 : 12) + (meaning === '' ? 0 : 3) + (causes.length > 0 ? 2 : 0);
  if (message.isEffect) return WORTH[level] - 13;
  // What has no causes to name is an event in a job's or a daemon's life.
  return level === 'info' && causes.length === 0 ? 9 : WORTH[level];
}

/** How likely a remark is to name a cause. A consequence stays below its cause, whatever their frames. */
export function worthOf(remark: Remark): number {
  const own = ownWorthOf(remark);
  return remark.follows ? Math.min(own, worthOf(remark.follows) - BELOW_A_CAUSE) : own;
}
