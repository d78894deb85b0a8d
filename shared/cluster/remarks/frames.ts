// Tells what kind of text a line stands in, and what that text is about.
import { unique } from '../../base/collections';
import type { Dialect } from '../../formats/dialect';
import { bareJobId } from '../../formats/job-id';
import { speakerOf } from '../../messages/error-forms';
import type { Frame } from './quote';

const OURS =
  /pbs|torque|trqauthd|\bmaui\b|\bmoab\b|\b(?:checkjob|checknode|showq|qmgr|momctl|tracejob)\b/i;
const ANOTHER =
  /\b(?:sbatch|srun|salloc|squeue|scontrol|slurm\w*|bsub|bjobs|lsf|(?:ht)?condor\w*|sge|qmaster|qconf|grid ?engine|cobalt|kubectl)\b|Unable to run job: /i;
const ANOTHERS_LINE = /\b(?:sbatch|srun|salloc|slurm\w*|bsub|condor_\w+|sge_\w+)(?:\[\d+\])?: /;

const OF_TORQUE =
  /torque|trqauthd|PBS_Server[.;]|LOG_ERROR::|\bMSG=|Exec host:| owner=\S+@\S+ exec_host=|\b(?:maui|moab|checkjob|showq|momctl)\b/i;
const OF_PBS =
  /openpbs|pbs ?pro|\bpbs v?(?:1[0-9]|2\d|20\d\d)\.\d|pbs\.conf|\/opt\/pbs|Server@|pbs_(?:comm|python|iff)|select=|exec_vnode/i;

/** People name Torque for a way of writing requests, or for what they have left behind. */
const NOT_IN_USE = /\btorque\)?[ -](?:syntax|style|like)|\b(?:from|unlike|legacy|than) \(?torque/gi;

/** Each prints these in its usage or its version, whatever the writer calls it. */
const PRINTED_BY_PBS = /\[-J X-Y|\bpbs_version\b|\bPBSPro_\d/;
const PRINTED_BY_TORQUE = /\[-b secs\]|\[-t number_to_submit|\bMSG=|trqauthd|\bTORQUE-\d/;

const LOGGED =
  /;(?:[\da-f]{4}|\d{2,3});\s*(?:pbs_|PBS_|Server@|Comm@)|^(?:pbs_|PBS_|Server@|Comm@)[\w.-]+; ?(?:Svr|Que|Job|Req|Fil|Act|Node|Resv|Sched|Hook|Resc|TPP|n\/a);|LOG_[A-Z]+::/;
const PRINTED =
  /^(?:=>> PBS|\*\*\* |(?:ERROR|ALERT|WARNING|NOTE|BLOCK MSG|Holds|Message\S*):)|\.SC: /;
/** A tool may log whole sentences, after a time and a level. */
const OF_A_TOOLS_LOG = /^.{0,30}\d\d:\d\d:\d\d\S*\W+(?:ERROR|FATAL|CRITICAL)\b/;
const IN_BACKTICKS = /[a-z] `[^`]+`|`[^`]+`,? [a-z]/;
const SMALL_WORDS =
  /\b(?:i|we|my|our|you|your|it|this|that|when|but|so|which|get|gets|got|says|see|saw|shows?|then)\b/gi;

const COMMAND_LINE =
  /(?:^|[\s'"[/!])(q(?:sub|stat|del|alter))(?: +[-/\\]| +[\w./-]+\.(?:sh|pbs)$|['"][,:])/gm;

const NOT_A_SERVER = /^(?:txt|sh|pbs|log|out|err|py|pl|c|x|el\d*|gz|tar|so|json|dat|[eo]\d*)$/i;
const FULL_JOB_ID = /(?:^|[\s'"`(=;/,])(\d{1,12}(?:\[\d*\])?)\.([a-z][\w-]*)/gi;
const NAMED_JOB =
  /\bjob(?: ?id)?[:=]? ['"`#]?(\d{1,12}(?:\[\d*\])?)(?![\w:[]|\.\d)|\.[eo](\d{3,12})\b/gi;
const JOB_HEADING =
  /^(?:PBS Job Id:|Job Id:|Job:|checking job|job|Subject: PBS J(?:ob|OB)) +(\d+(?:\[\d*\])?)(?:\.[\w.-]+)?(?:$| \(RM job| -)/i;
const NODE_HEADING =
  /^(?:Exec host: +|exec_host = |checking node |Host: )([\w.-]+)|^node ([\w.-]+)$/;
const NAMED_NODE =
  /(?:REJHOST=|\bHost: |\bon (?:node|host) (?!failure)'?|exec_host=|send to MOM '|\bnode '|qmgr obj=(?=\S+ svr=\S+ Unknown node))([\w][\w.-]*\w)|^(\S+) +rejected ?:/;

/** Whether a text is about another scheduler, and says nothing of ours. */
export function isAboutAnother(text: string): boolean {
  return ANOTHER.test(text) && !OURS.test(text);
}

export function isAnothersLine(line: string): boolean {
  return ANOTHERS_LINE.test(line);
}

function dialectBy(ofPbs: RegExp, ofTorque: RegExp, text: string): Dialect | undefined {
  const [isPbs, isTorque] = [ofPbs.test(text), ofTorque.test(text)];
  if (isPbs === isTorque) return undefined;
  return isPbs ? 'pbs' : 'torque';
}

export function dialectOfText(text: string): Dialect | undefined {
  const printed = dialectBy(PRINTED_BY_PBS, PRINTED_BY_TORQUE, text);
  return printed ?? dialectBy(OF_PBS, OF_TORQUE, text.replace(NOT_IN_USE, ''));
}

function isSentence(line: string): boolean {
  return IN_BACKTICKS.test(line) || (line.match(SMALL_WORDS)?.length ?? 0) >= 2;
}

export function frameOf(line: string): Frame {
  const speaker = speakerOf(line);
  if (LOGGED.test(line) && !IN_BACKTICKS.test(line)) return 'log';
  if (PRINTED.test(line) || (speaker && line.startsWith(speaker))) return 'command';
  if (isSentence(line) && !OF_A_TOOLS_LOG.test(line)) return 'prose';
  return speaker ? 'command' : 'output';
}

export function jobsIn(text: string): string[] {
  const full = [...text.matchAll(FULL_JOB_ID)].filter(
    ([, , tail = '']) => !NOT_A_SERVER.test(tail),
  );
  const named = [...text.matchAll(NAMED_JOB)];
  return unique([...full.map(([, id]) => id), ...named.map(([, id, file]) => id ?? file)]);
}

/** The command that a text shows being run, if it shows just one of the scheduler's. */
export function commandRunIn(text: string): string | undefined {
  const [command, other] = unique([...text.matchAll(COMMAND_LINE)].map(([, name]) => name));
  return other ? undefined : command;
}

export function nodeIn(line: string): string | undefined {
  return NAMED_NODE.exec(line)?.slice(1).find(Boolean);
}

/** The job that a heading opens, as in a mail, `checkjob` or `tracejob`. */
export function jobOfHeading(line: string): string | undefined {
  return bareJobId(JOB_HEADING.exec(line)?.[1] ?? '');
}

export function nodeOfHeading(line: string): string | undefined {
  return NODE_HEADING.exec(line)?.slice(1).find(Boolean);
}
