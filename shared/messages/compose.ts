// A line that has no entry in the catalogue still has parts that can be explained.
import { unique } from '../base/collections';
import { parseLogLine } from '../formats/logs/parse-line';
import type { LogKind } from '../formats/logs/record';
import { MESSAGES, type MessageId } from './catalogue';
import { codeNotes } from './codes/code-notes';
import {
  explainErrorCode,
  explainRequest,
  messagesOfErrorCode,
  type Software,
} from './codes/codes';
import { FOLDERS, PORTS } from './codes/places';
import { PYTHON_EXCEPTIONS, SYSTEM_ERRORS } from './codes/system-errors';

/** What the parts of a line say. */
export interface Parts {
  /** A sentence for each part. */
  sentences: string[];
  /** The entry that explains the line's error code, if the code has one meaning. */
  coded?: MessageId;
}

const ERRNO = /\b(?:errno|err)[=: ]+(\d{1,3})\b/i;
const ERROR_CODE = /(?:\b(?:code|rc|err|errno|error|status)[=: ]+|\()(15[0-2]\d\d)\b(?!\.\w)/i;
const CLIENT_EXIT =
  /\b(q(?:sub|stat|del|alter))\b.*\b(?:exit(?:ed with)?|return) ?(?:status|code)[ =:]+(\d{2,3})\b/i;
const EXCEPTION = /\b([A-Z][A-Za-z]*(?:Error|Exception))\b/;
const HOOK = /\bhook '([\w.-]+)'|;Hook;(?!pbs_python|Server@)([\w.-]+);/;
/** A comma ends a path, unless it is inside a folder's name, as in `cpu,cpuacct/`, or inside quotes. */
const PATH =
  /(?:^|[\s'"(=])(\/[\w.+@[\]-]+(?:(?:,[\w.+@-]+)*\/[\w.+@[\]-]+)+(?:(?:,[\w.+@-]+)+(?=['"]))?)/g;
const AFTER_A_PATH = /^\/?(?:$|[\s'"`):;,])/;
const FUNCTION = /\(\d+\) in (\w+),|LOG_[A-Z]+::(\w+),|(?:^|;)([a-z]+(?:_[a-z]+)+), /;
const REFUSAL = /Reject reply code=(\d+).*?, type=(\w+)/;
const PORT = /(?:\bport[ =]+|[\w\]]:)(1500[1-7]|17001|42559)\b/;
const OWN_LOOPBACK = /\b127\.0\.[01]\.1\b/;
const OF_CONNECTING = /\b(?:connect|bind)/i;

const DAEMONS: Partial<Record<LogKind, string>> = {
  server: 'The server',
  scheduler: 'The scheduler',
  mom: 'The MoM',
  comm: '`pbs_comm`',
  maui: 'Maui',
  moab: 'Moab',
  kernel: 'The kernel',
};

/** A command prints its own code for any failure here, and 1 is then no errno of a system call. */
const FAILED_CONNECTION = /cannot connect to server/;
const NOT_PERMITTED = 1;
const PERMISSION_DENIED = 13;
/** The errors that a look at the path, or at its file system, explains. */
const OF_ACCESS = [1, 2, 8, 13, 17, 20, 21, 40];
const OF_SPACE = [5, 27, 28, 30, 122];

/** What a daemon was doing, by the name of the function that logged the line. */
const ACTIVITIES: [RegExp, string][] = [
  [/hook|python/i, 'running a hook'],
  [/cgroup|cpuset|_cg_/i, "managing a job's cgroups"],
  [/pelog|prolog|epilog/i, 'running the prologue or epilogue'],
  [/cpy|copy|stage/i, "copying a job's files"],
  [/^tm_/, 'serving an MPI launcher or pbsdsh'],
  [/^im_|sister/, "talking to the MoMs of a job's other nodes"],
  [/tpp|rpp|^is_|mom_server|update_stat/, 'keeping up the link between the server and a MoM'],
  [/auth|cred|munge|gss/i, 'authenticating a connection'],
  [/_db|^db_|^pg_|save|recov/, 'saving or reading back its state'],
  [/acct|account/, 'writing its accounting log'],
  [/obit|job_exit|exiting/i, 'ending a job'],
  [/exec|TMom|fork|start_process|std_file/, 'starting a job'],
  [/quejob|commit|jobscript/, 'taking in a job'],
  [/hostaddr|hostname|addrinfo/, 'resolving a host name'],
  [/connect|socket|tcp|dis_/i, 'talking over the network'],
  [/^main$|init|setup/, 'starting up'],
];

/** A command exits with the low byte of the error code. */
function codeOfExit(status: number): number {
  const lowestByte = 15001 % 256;
  return 15001 + ((status - lowestByte + 256) % 256);
}

/** The error code that a line gives away by the exit status of one of the scheduler's commands. */
export function codeOfFailedClient(text: string): number | undefined {
  const status = Number(CLIENT_EXIT.exec(text)?.[2]);
  // The shell's own statuses, and those of signals, say nothing of the server.
  const isShells = (status >= 124 && status <= 143) || status === 255;
  return status > 2 && status < 256 && !isShells ? codeOfExit(status) : undefined;
}

function errorCodeIn(text: string): number | undefined {
  const written = ERROR_CODE.exec(text)?.[1];
  return written ? Number(written) : codeOfFailedClient(text);
}

function ofCodes(text: string, software: Software): string[] {
  const notes = codeNotes(text, software).map(({ at, noun, says }) => {
    return `${noun} ${/-?\d+$/.exec(text.slice(0, at))?.[0]} means: ${says}.`;
  });
  const [, program, status] = CLIENT_EXIT.exec(text) ?? [];
  const code = errorCodeIn(text);
  const says = program && code && !ERROR_CODE.test(text) && explainErrorCode(code, software);
  if (!says) return notes;
  return [
    `${program} exits with the low byte of the error code, so ${status} is ${code}: ${says}.`,
  ];
}

/** The text of an errno that the line holds, by its words or its number. */
export function systemErrorIn(text: string): (typeof SYSTEM_ERRORS)[number] | undefined {
  // PBS's own error 15044 has the same words as EAGAIN.
  const own = text.replace(/Resource temporarily unavailable(?! \(11\))/, '');
  const number = Number(ERRNO.exec(text)?.[1]);
  return (
    SYSTEM_ERRORS.find(([, words]) => own.includes(words)) ??
    SYSTEM_ERRORS.find(([errno]) => errno === number)
  );
}

function ofSystemError(text: string): string | undefined {
  const [errno, words, means] = systemErrorIn(text) ?? [];
  if (errno === NOT_PERMITTED && FAILED_CONNECTION.test(text)) return undefined;
  return means && `"${words}" is errno ${errno}. ${means}`;
}

function ofException(text: string): string | undefined {
  const name = EXCEPTION.exec(text)?.[1] ?? '';
  const means = PYTHON_EXCEPTIONS[name];
  return means && `A Python script raised ${name}: ${means}.`;
}

function activityIn(text: string): string | undefined {
  const name = FUNCTION.exec(text)?.slice(1).find(Boolean);
  return name && ACTIVITIES.find(([names]) => names.test(name))?.[1];
}

function hookIn(text: string): string | undefined {
  return HOOK.exec(text)?.slice(1).find(Boolean);
}

function ofHook(text: string): string | undefined {
  const name = hookIn(text);
  return name && `This line names the hook \`${name}\`.`;
}

/** A path with a character that we do not read would be cut short, and then name another file. */
function wholePath(match: RegExpExecArray | undefined): string | undefined {
  if (!match) return undefined;
  const rest = match.input.slice(match.index + match[0].length);
  // A quotation that holds a colon, or is not closed, is a whole message and no path.
  const goesOn = /^['"]/.test(match[0]) && /^ [^'":]+['"]/.test(rest);
  return AFTER_A_PATH.test(rest) && !goesOn ? match[1] : undefined;
}

/** The file that an errno is about: the last before its words, or one that a daemon or Python puts after. */
function pathIn(text: string): string | undefined {
  const words = systemErrorIn(text)?.[1];
  if (!words) return undefined;
  const [before = '', after = ''] = text.split(words);
  const following = /^(?: \(\d+\)|: )/.test(after) ? after : '';
  // A path that opens the line is the program's own, as is a copier's in the MoM's account of it.
  const preceding = before
    .replace(/^\S+: (?:line \d+: )?(?=.)/, '')
    .replace(/(?<=error from copy\s+)\S+: /, '');
  return wholePath([...following.matchAll(PATH)][0] ?? [...preceding.matchAll(PATH)].at(-1));
}

function ofPath(text: string): string | undefined {
  const path = pathIn(text);
  if (!path) return undefined;
  const [, place, access] = FOLDERS.find(([paths]) => paths.test(path)) ?? [];
  const rule = access && systemErrorIn(text)?.[0] === PERMISSION_DENIED ? ` ${access}` : '';
  return `The path concerned is \`${path}\`${place ? `, ${place}` : ''}.${rule}`;
}

function ofPort(text: string): string | undefined {
  const port = Number(OF_CONNECTING.test(text) && PORT.exec(text)?.[1]);
  return PORTS[port] && `Port ${port} belongs to ${PORTS[port]}.`;
}

function ofLoopback(text: string): string | undefined {
  const address = OWN_LOOPBACK.exec(text)?.[0];
  return (
    address &&
    `${address} is a loopback address. If a host's own name stands beside it in \`/etc/hosts\`, no other host can reach its daemons.`
  );
}

function ofFigures(text: string): string | undefined {
  if (/\bwalltime \d+ exceeded limit \d/.test(text)) return 'The figures are seconds.';
  return /\(R: \S+ A: \S+ T: /.test(text)
    ? 'R is what it requests, A what is available now and T the total.'
    : undefined;
}

/** Explains the codes, the errno, the exception, the hook, the path and the address in a line. */
export function partsOf(text: string, software: Software): Parts {
  const code = errorCodeIn(text);
  const [coded, other] = code ? messagesOfErrorCode(code, software) : [];
  const explainers = [ofFigures, ofException, ofSystemError, ofPath, ofHook, ofPort, ofLoopback];
  return {
    sentences: unique([...explainers.map((explain) => explain(text)), ...ofCodes(text, software)]),
    coded: other ? undefined : coded,
  };
}

/** The same for a line that has no entry, with what its code's entry adds. */
export function composedMeaning(text: string, software: Software): string[] {
  const { sentences, coded } = partsOf(text, software);
  // The title of a refusal has named its code and its request already.
  const parts = REFUSAL.test(text) ? [] : sentences;
  return unique([...parts, coded && MESSAGES[coded].meaning]);
}

/** What to look at, by the parts of a line. */
export function composedCommands(text: string): string[] {
  const [errno = 0] = systemErrorIn(text) ?? [];
  // Neither expression lets through a character that a shell would act on, but for brackets.
  const [path, hook] = [pathIn(text), hookIn(text)];
  return unique([
    path && OF_ACCESS.includes(errno) ? `namei -l '${path}'` : undefined,
    path && OF_SPACE.includes(errno) ? `df -h '${path.replace(/\/[^/]+$/, '')}'` : undefined,
    hook && `qmgr -c 'list hook ${hook}'`,
  ]);
}

/** Torque writes the code's words beside its number, so a refusal in bare numbers is PBS's. */
export function softwareOf(text: string, software: Software): Software {
  const isPbs = /Reject reply code=\d+, aux=\d+, type=\d/.test(text);
  return isPbs ? { ...software, dialect: software.dialect ?? 'pbs' } : software;
}

/** The title of a daemon's refusal of a request, which its log gives only in numbers. */
export function titleOfRefusal(text: string, software: Software): string | undefined {
  const [, code, type = ''] = REFUSAL.exec(text) ?? [];
  if (code === undefined) return undefined;
  const request = /^\d/.test(type) ? explainRequest(Number(type), software) : type;
  const says = explainErrorCode(Number(code), software) ?? `error ${code}`;
  return `A request${request ? ` (${request})` : ''} was refused: ${says}.`;
}

/** Who failed, at what and how, as far as the line says. Undefined if it says too little. */
export function composedTitle(
  text: string,
  speaker: string | undefined,
  software: Software,
): string | undefined {
  const kind = parseLogLine(text, 0)?.kind;
  const who = (kind && DAEMONS[kind]) ?? (speaker && `\`${speaker}\``);
  const [hook, exception] = [hookIn(text), EXCEPTION.exec(text)?.[1]];
  if (hook && exception) return `The hook \`${hook}\` raised ${exception}.`;

  const code = errorCodeIn(text);
  const how = code ? explainErrorCode(code, software) : systemErrorIn(text)?.[1].toLowerCase();
  const activity = activityIn(text);
  if (!activity && !(who && how)) return undefined;
  const did = activity ? `failed while ${activity}` : kind ? 'logged an error' : 'failed';
  return `${who ?? 'A daemon'} ${did}${how ? `: ${how}` : ''}.`;
}
