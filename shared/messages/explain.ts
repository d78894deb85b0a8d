import { groupBy } from '../base/collections';
import { hasWords } from '../base/has-words';
import type { Dialect } from '../formats/dialect';
import { byErrno, isAboutErrno } from './by-errno';
import { MESSAGES } from './catalogue';
import { causesFor } from './clues';
import {
  causesOfExitStatus,
  explainErrorCode,
  explainExitStatus,
  messagesOfErrorCode,
  type Software,
} from './codes/codes';
import {
  composedCommands,
  composedMeaning,
  composedTitle,
  partsOf,
  softwareOf,
  systemErrorIn,
  titleOfRefusal,
} from './compose';
import { type ErrorForm, formOfLogged, formOfPrinted, speakerOf } from './error-forms';
import {
  DIALECT_NAMES,
  explainErrno,
  explainName,
  explainSignal,
  explainSubstateNumber,
} from './explain-values';
import { type Identified, identify } from './identify';
import { inEnglish } from './in-english';
import { ownAdvice } from './own-advice';
import { plainText } from './plain-text';
import { inDialect, type Message, type MessageLevel } from './message';
import { resembledBy } from './resemble';
import { isSiteId, type KnownMessageId, messageOf, siteMessages } from './site-messages';

/** What a message, a code or an unknown error means. */
export interface Explanation {
  /** A message's id, or a name such as `exit-status:-9` for what is not in the catalogue. */
  id: string;
  level: MessageLevel;
  /** One short sentence. */
  title: string;
  /** The rest of what happened. It may be empty. */
  meaning: string;
  causes: string[];
  next: string[];
  /** Where the wording was checked. Left out for an explanation that was composed. */
  source?: string;
  /** The title says no more than that something failed, so a list shows the line's own words. */
  isVague?: boolean;
}

const FIRST_SENTENCE = /^(.+?\.)(?: (?=[A-Z`])(.*))?$/s;
const EXIT_STATUS = /\bexit[_ ]?(?:status|code)["']?\s*[=:]?\s*(-?\d{1,3})\b(?![.:]\d)/i;
const SHORTEST_SEARCH = 3;
const NO_SUCH_FILE = 2;
const MOST_FOUND = 8;

/** Commands that only one of the two has. */
const OWN_COMMANDS: Record<Dialect, RegExp> = {
  pbs: /pbsnodes -a[vS]|qstat -(xf|T)|pbs\.conf|pbs_(rstat|dataservice|iff)|list (hook|sched|res)/,
  torque:
    /^(momctl|check(job|node)|show(q|res)|diagnose)\b|^[^;]*(trqauthd|server_priv\/nodes|\/server_name)[^;]*$/,
};

/** A command may start `PBS: ` or `Torque: `, as a pattern's advice does. */
export function commandsFor(commands: string[], dialect: Dialect | undefined): string[] {
  const other = dialect && (dialect === 'pbs' ? 'torque' : 'pbs');
  return commands
    .filter((command) => !other || !command.toLowerCase().startsWith(`${other}: `))
    .filter((command) => !other || !OWN_COMMANDS[other].test(command))
    .map((command) => command.replace(/^(PBS|Torque): /, ''));
}

/** The one dialect that has all of a message's wordings. */
export function dialectOfMessage({ wordings }: Message): Dialect | undefined {
  if (Array.isArray(wordings) || wordings.both || (wordings.pbs && wordings.torque)) return;
  return wordings.pbs ? 'pbs' : 'torque';
}

/** Where nothing else tells the scheduler, a wording that only one of them has does. */
export function softwareBy({ message, wording }: Identified, known: Software): Software {
  const [dialect, other] = (['pbs', 'torque'] as const).filter((each) =>
    inDialect(message.wordings, each).includes(wording.text),
  );
  return known.dialect || other ? known : { ...known, dialect };
}

/** The path that a line names is better to look at than the one that is usual. */
function withOwnPath(commands: string[], line: string): string[] {
  const isOfPath = (command: string): boolean => command.startsWith('namei -l ');
  const own = commands.some(isOfPath) ? composedCommands(line).find(isOfPath) : undefined;
  return own ? [own, ...commands.filter((command) => !isOfPath(command))] : commands;
}

/**
 * `line` adds what its own parts say, such as an errno or a hook's name. With the text `around` it,
 * it also puts first the causes that it points to.
 */
export function explainMessage(
  id: KnownMessageId,
  software: Software,
  line = '',
  around = '',
): Explanation {
  const message = byErrno(id, messageOf(id), line);
  const dialect = software.dialect ?? dialectOfMessage(message);
  const [, title = message.meaning, rest = ''] = FIRST_SENTENCE.exec(message.meaning) ?? [];
  const errno = systemErrorIn(line);
  // An entry that is about an errno has said all that its number would.
  // Nor does it help to hear that a file is missing, where the entry says which and why.
  const isOfErrno =
    errno &&
    ((errno[0] === NO_SUCH_FILE && message.causes !== undefined) ||
      isAboutErrno(message, errno[0]));
  const parts = (
    message.level === 'harmless' ? [] : partsOf(line, { ...software, dialect }).sentences
  ).filter((sentence) => !isOfErrno || !sentence.includes(errno[1]));
  // Words that only one scheduler prints outweigh the name that a writer gives it.
  const own = { ...software, dialect: dialectOfMessage(message) ?? dialect };
  const causes = causesFor(id, message.causes ?? [], line, around);
  return {
    id,
    level: message.level,
    title,
    meaning: [rest, ...parts].join(' ').trim(),
    causes: ownAdvice(causes, own, `${message.meaning} ${around || line}`),
    next: withOwnPath(commandsFor(inDialect(message.next ?? [], dialect), dialect), line),
    source: message.source,
  };
}

export function explainForm(form: ErrorForm, line: string, known: Software): Explanation {
  const software = softwareOf(line, known);
  const { coded, sentences } = partsOf(line, software);
  // An errno or a code says more than a likeness, and its words would feign one.
  const alike = sentences.length > 0 || form.meaning ? undefined : resembledBy(line);
  const entryId = coded ?? alike;
  const entry = entryId && explainMessage(entryId, software);
  const likeness = alike
    ? [`Its words are close to a known message: ${MESSAGES[alike].meaning}`]
    : [];
  const refusal = titleOfRefusal(line, software);
  // A refusal is as grave as its code, and most are one user's slip.
  const isSlip = form.id !== undefined || (refusal !== undefined && entry?.level === 'info');
  const title =
    refusal ?? (form.meaning ? undefined : composedTitle(line, speakerOf(line), software));
  return {
    id: form.id ?? 'unknown-error',
    level: form.isMarked && !isSlip ? 'warning' : 'info',
    title: title ?? form.title,
    isVague: title === undefined,
    meaning: [form.meaning ?? '', ...composedMeaning(line, software), ...likeness].join(' ').trim(),
    causes: form.causes ?? entry?.causes ?? [],
    next: [
      ...composedCommands(line),
      ...(entry?.next ?? commandsFor(form.next ?? [], software.dialect)),
    ],
  };
}

export function exitStatusIn(line: string): number | undefined {
  const written = EXIT_STATUS.exec(line)?.[1];
  return written === undefined ? undefined : Number(written);
}

export function explainExit(status: number, software: Software): Explanation | undefined {
  const says = explainExitStatus(status, software);
  if (!says) return undefined;
  const whose = status < 0 ? 'The batch system set it, and not the script.' : '';
  return {
    id: `exit-status:${status}`,
    level: status === 0 ? 'harmless' : 'info',
    title: `Exit status ${status}: ${says}.`,
    meaning: `${causesOfExitStatus(status, software) ?? ''} ${whose}`.trim(),
    causes: [],
    next: status === 0 ? [] : ['tracejob -n 7 JOB'],
  };
}

/** The catalogue's entry for a record with an exit status says less than the status itself. */
export function saysOnlyStatus({ id, wording }: Identified): boolean {
  return !isSiteId(id) && wording.text.includes('Exit_status');
}

/** The most telling thing that a line says, if it says anything that we can explain. */
export function explainLine(written: string, software: Software): Explanation | undefined {
  const line = inEnglish(plainText(written));
  const [known] = identify(line);
  const status = exitStatusIn(line);
  const isOnlyStatus = !known || saysOnlyStatus(known);
  const form = formOfPrinted(line) ?? formOfLogged(line);
  if (status !== undefined && isOnlyStatus && !form?.isMarked) return explainExit(status, software);
  if (known) return explainMessage(known.id, softwareBy(known, software), line);
  return form && explainForm(form, line, software);
}

function explainCode(code: number, software: Software): Explanation[] {
  const dialects: Dialect[] = software.dialect ? [software.dialect] : ['pbs', 'torque'];
  const each = dialects.flatMap((dialect) => {
    const says = explainErrorCode(code, { ...software, dialect });
    const [id] = messagesOfErrorCode(code, { ...software, dialect });
    return says ? { dialect, says, id } : [];
  });
  const agree = each.length === 2 && each[0]?.says === each[1]?.says;
  return each.slice(0, agree ? 1 : 2).map(({ dialect, says, id }) => {
    const entry = id && explainMessage(id, agree ? software : { dialect });
    const where = agree ? '' : ` in ${DIALECT_NAMES[dialect]}`;
    return {
      level: 'warning',
      causes: [],
      next: [],
      ...entry,
      id: `error-code:${dialect}:${code}`,
      title: `Error ${code}${where}: ${says}.`,
      meaning: entry ? `${entry.title} ${entry.meaning}`.trim() : '',
    };
  });
}

/** A number alone, or after a word that says what it is. */
function explainNumber(text: string, software: Software): Explanation[] | undefined {
  const [, label = '', digits] = /^([a-z_ ]{0,16}?)[ =:]*(-?\d{1,5})$/i.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const number = Number(digits);
  if (number > 15000) return explainCode(number, software);
  if (/substate/i.test(label)) return explainSubstateNumber(number, software);
  if (/errno/i.test(label)) return explainErrno(number);
  if (/signal/i.test(label)) return explainSignal(number);
  const exit = explainExit(number, software);
  const substates = label === '' && number >= 10 ? explainSubstateNumber(number, software) : [];
  return [...(exit && number <= 320 ? [exit] : []), ...substates];
}

/** The entries that hold all the words, in a wording or else in their explanation. */
function search(words: string, software: Software): Explanation[] {
  if (words.length < SHORTEST_SEARCH) return [];
  const entries = [...siteMessages(), ...Object.entries(MESSAGES)] as [KnownMessageId, Message][];
  const byWording = entries.filter(([id, { wordings }]) =>
    [id, ...inDialect(wordings)].some((wording) => hasWords(wording, words)),
  );
  const byMeaning = entries.filter(([, { meaning, causes = [] }]) =>
    hasWords([meaning, ...causes].join(' '), words),
  );
  const ids = new Set([...byWording, ...byMeaning].map(([id]) => id));
  return [...ids].slice(0, MOST_FOUND).map((id) => explainMessage(id, software));
}

/** Answers for any text: a code, an exit status, some lines, or a few words of a message. */
export function explainText(text: string, software: Software = {}): Explanation[] {
  const whole = plainText(text);
  if (whole === '') return [];
  const ofNumber = explainNumber(whole, software);
  if (ofNumber) return ofNumber;
  const ofName = explainName(whole).map((each) => ({
    ...each,
    next: commandsFor(each.next, software.dialect),
  }));
  if (ofName.length > 0) return ofName;

  const ofLines = text.split('\n').flatMap((line) => explainLine(line, software) ?? []);
  const isKnown = ({ id }: Explanation): boolean => id !== 'unknown-error';
  // A message that was wrapped stands only in the whole.
  const ofWhole = ofLines.some(isKnown) ? [] : [explainLine(whole, software) ?? []].flat();
  const found = [...ofLines, ...ofWhole];
  const searched = found.some(isKnown) && whole.length > 40 ? [] : search(whole, software);
  const all = [...found.filter(isKnown), ...searched, ...found.filter((each) => !isKnown(each))];
  const repeats = groupBy(all, (each) => (isKnown(each) ? each.id : each.title + each.meaning));
  return [...repeats.values()].flatMap(([first]) => first ?? []);
}
