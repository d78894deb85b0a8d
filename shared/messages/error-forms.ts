// What makes a line an error when no entry knows its words.
import { codeOfFailedClient, systemErrorIn } from './compose';
import { levelOf } from './level';
import { subjectOfRefusal } from './refusals';
import { TOPICS } from './topics';

/** How an error is known by its form alone. */
export interface ErrorForm {
  /** For a site's refusal whose subject is known, which is one user's slip. */
  id?: string;
  title: string;
  /** What the form says, where it says anything. */
  meaning?: string;
  causes?: string[];
  next?: string[];
  /** The program itself marked the line as an error. Otherwise only its words suggest one. */
  isMarked: boolean;
}

const CLIENTS =
  'q(?:sub|stat|del|alter|hold|rls|run|rerun|move|sig|mgr|nodes|select|term|start|enable)|msub|' +
  'pbsnodes|pbsdsh|momctl|pbs_(?:r(?:sub|del|alter|stat)|iff|tmrsh|attach|release_nodes)';
const DAEMONS = 'pbs_(?:mom|server|sched|comm|habitat|dataservice)|PBS_Server|trqauthd|Server@\\S+';

const CLIENT_SAYS = new RegExp(
  `(?:^|[\\s'"\`(\\[=/:])(${CLIENTS})(?: obj=\\S* svr=\\S*)?: +(\\S.*)`,
);
const DAEMON_SAYS = new RegExp(`(?:^|[\\s'"\`(\\[=/])(${DAEMONS})(?:\\[\\d+\\])?: +(\\S.*)`);
const ALL_IS_WELL =
  /^(waiting for job|job \S+ (ready|completed)|warning\b|usage|-|\d+(\[\])?\.\S+$|\/\S+$|(true|false|yes|no)$)/i;

const NEVER_RAN = /^(?:command )?not found\W*$/i;

const MARKED =
  /LOG_(?:ERROR|CRITICAL|ALERT|EMERG)::|\([1-9]\d*\) in \w+, |Reject reply code=|;(?:ERROR|FATAL): /;
const SHOUTED =
  /(?:^|\s)(?:ERROR|FATAL|PANIC|ALERT):\s(?![\s=*#-]*$)|^\*\*\* +(?:Error|Could not|Failed)|=>> PBS:/;
const EXCEPTION = /^(?:[\w.]+\.)?[A-Z]\w*(?:Error|Exception): \S/;

const SITE_REFUSAL: ErrorForm = {
  title: "The submission was refused in words that qtriage does not know as the scheduler's.",
  meaning:
    "They most likely come from the site's queuejob hook or submit filter, which enforces a local " +
    'policy, as on projects, allocations, queues or walltime. The job must be changed as the text ' +
    'says; if it makes no sense, the hook or filter itself is failing.',
  next: ["PBS: qmgr -c 'list hook'", 'Torque: cat $PBS_HOME/torque.cfg'],
  isMarked: true,
};

/** The low byte of PBS's error 15136, which the server returns when a hook rejects a job. */
const HOOK_REFUSED = 15136;

const UNWORDED_REFUSAL: ErrorForm = {
  ...SITE_REFUSAL,
  title: "In PBS, this exit status of `qsub` means that the site's hook refused the job.",
  meaning:
    'The hook enforces a local policy, as on projects, allocations, or the walltime and size that a ' +
    'queue allows. Its reason is on standard error, so run the same `qsub` by hand to see it.',
};

function soundsBad(text: string): boolean {
  return (
    systemErrorIn(text) !== undefined ||
    levelOf(text) === 'error' ||
    /\b(cannot|could not|couldn't|can't|invalid|timed out)\b/i.test(text)
  );
}

/** An error that is known by its subject. The words of a crash or a missing command need no other sign. */
function ofTopic(text: string): ErrorForm | undefined {
  const topic = TOPICS.find(({ words }) => words.test(text));
  const isError = topic && (soundsBad(text) || /not found|fault|Illegal|not known/.test(text));
  return isError ? { ...topic, isMarked: false } : undefined;
}

/** The scheduler's program whose name stands before the text, as in `qsub: ...`. */
export function speakerOf(text: string): string | undefined {
  return (CLIENT_SAYS.exec(text) ?? DAEMON_SAYS.exec(text))?.[1];
}

/** The text from that program's name on, without what another tool has put before it. */
export function fromSpeaker(text: string): string {
  const said = CLIENT_SAYS.exec(text) ?? DAEMON_SAYS.exec(text);
  return said ? text.slice(text.indexOf(said[1] ?? '', said.index)) : text;
}

function ofSite(words: string): ErrorForm {
  const subject = subjectOfRefusal(words);
  if (!subject) return SITE_REFUSAL;
  const { name, title, causes } = subject;
  const meaning = "The words are most likely those of the site's queuejob hook or submit filter.";
  // A hook that crashes needs its admin.
  const id = name === 'crash' ? undefined : `refusal:${name}`;
  return { ...SITE_REFUSAL, id, title, meaning, causes };
}

function ofClient(text: string): ErrorForm | undefined {
  const [, program, says = ''] = CLIENT_SAYS.exec(text) ?? [];
  if (!program || ALL_IS_WELL.test(says)) return undefined;
  if (NEVER_RAN.test(says)) {
    return { title: `The shell did not find \`${program}\` on its \`PATH\`.`, isMarked: true };
  }
  const isServers = /^submit error \(|\bMSG=|cannot connect|\(15\d\d\d\)/.test(says);
  if (/^[qm]sub$/.test(program) && !isServers && !systemErrorIn(says)) return ofSite(says);
  return { title: `${program} failed.`, isMarked: true };
}

/** A line of a daemon's log. Its words decide where the daemon did not mark it. */
export function formOfLogged(text: string): ErrorForm | undefined {
  if (/\bsuccessfully\b/.test(text) && !/\bnot\b/i.test(text)) return undefined;
  if (MARKED.test(text)) return { title: 'A daemon logged an error.', isMarked: true };
  if (/Traceback \(most recent|<class '\w*(Error|Exception)'>/.test(text)) {
    return { title: 'A hook raised an exception.', isMarked: true };
  }
  return soundsBad(text)
    ? (ofTopic(text) ?? { title: 'A daemon logged a failure.', isMarked: false })
    : undefined;
}

/** A line that stands outside any log. */
export function formOfPrinted(text: string): ErrorForm | undefined {
  const client = ofClient(text);
  if (client) return client;
  if (MARKED.test(text) || DAEMON_SAYS.test(text)) return formOfLogged(text);
  const code = codeOfFailedClient(text);
  if (code === HOOK_REFUSED && text.includes('qsub')) return UNWORDED_REFUSAL;
  if (code !== undefined) return { title: 'A PBS command failed.', isMarked: true };
  const topic = ofTopic(text);
  if (topic) return topic;
  if (EXCEPTION.test(text)) return { title: 'A script raised an exception.', isMarked: false };
  const isFailure = SHOUTED.test(text) || (text.includes(': ') && systemErrorIn(text));
  return isFailure ? { title: 'A program reported an error.', isMarked: false } : undefined;
}
