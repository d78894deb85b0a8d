import type { NameKind } from './key';

/** A place in the scheduler's text where a name stands. */
export interface Position {
  kind: NameKind;
  /** The first group is what leads up to the name, and the second the name or a list of them. */
  pattern: RegExp;
  /** A table's cell, which may hold only the start of the name. */
  mayBeCut?: boolean;
  /** Prose, where an ordinary word is no proof of a name. */
  isLoose?: boolean;
}

const r = String.raw;
const NAME = r`[\w.$-]+`;
const NAMES = r`[\w.$+-]+(?:@[\w.*-]+)?(?:,[\w.$+-]+(?:@[\w.*-]+)?(?![\w.$@-]| ?=))*`;
const HOSTS = r`[\w.*-]+(?:,[\w.*-]+(?![\w.-]| ?=))*`;
const JOB_NUMBER = r`\d+(?:\[\d*\]|-\d+)?`;
const ROW = r`^ ?\d+(?:\[\d*\]?|-\d+)?[.*]\S* +`;
const CPU_TIME = r`[\d:-]+ +[A-Z] +\S+ *$`;
const FILE_MODE = r`^[-dl][-rwxsStT]{9}\S? +\d+ +`;

function at(kind: NameKind, before: string, name: string, more?: Partial<Position>): Position {
  return { kind, pattern: new RegExp(`(${before})(${name})`, 'gm'), ...more };
}

/** An attribute, as long listings, accounting, qmgr, JSON, DSV and XML write it. */
function attribute(keys: string): string {
  return r`(?<![\w/])(?:${keys})(?:":\s*| [+-]?= |==?|>)"?`;
}

/** A row is known only by its shape. The parsers vouch for the ordinary words in real ones. */
const CELL = { mayBeCut: true, isLoose: true };
const LOOSE = { isLoose: true };

const HOST_KEYS =
  r`host|vnode|Mom|server|server_host|sched_host|Submit_Host|submit_host|submit_hosts|acl_hosts|` +
  r`pbs_server|REJHOST|PBS_(?:SERVER|PRIMARY|SECONDARY|LEAF_NAME|LEAF_ROUTERS|` +
  r`MOM_NODE_NAME|SERVER_HOST_NAME|MAIL_HOST_NAME|OUTPUT_HOST_NAME|DATA_SERVICE_HOST|O_HOST)`;

const OF_HOSTS = [
  at('host', attribute(HOST_KEYS), HOSTS),
  at('host', attribute('exec_host2?|exec_vnode|resv_nodes'), r`[^\s"<|]+`),
  at('host', r`[(+]`, r`[A-Za-z][\w.-]*(?=(?:\[\d+\])?:(?:ncpus|mem|ngpus)=)`),
  at('host', r`\b(?:pbsnodes|checknode|ssh|momctl)(?: -\w(?: \d)?)* `, r`[A-Za-z][\w.-]*\d[\w.-]*`),
  at('host', r`(?:^Job Id: |;(?:Job|[A-Z]);)${JOB_NUMBER}\.`, r`[\w.-]+(?=[;@\s])`),
  at('host', r`^ ?${JOB_NUMBER}\.`, r`[a-zA-Z][\w.-]*(?=\*? +\S+ +\S+ +\S+ +\S)`, CELL),
  at('host', r`;[Nn]ode;`, r`[a-zA-Z](?![a-z]*_[a-z_]+;)[\w.-]*(?=[;[])`, LOOSE),
  at('host', r`^(?:\$(?:clienthost|pbsserver|pbsclient|restricted)|SERVERHOST)[ \t]+`, HOSTS),
  at('host', r`^\$usecp[ \t]+|NODECFG\[|uname=\w+ |^Linux `, r`[\w.*-]+`, LOOSE),
  at('host', r`^[A-Z][a-z]{2} +\d+ \d\d:\d\d:\d\d `, r`[\w.-]+(?= \S+:)`, LOOSE),
  at('host', r`^`, r`[a-z][\w.-]*(?= np=\d|:\/\S* +\d)`, LOOSE),
  at('host', attribute('mail_domain|relay'), HOSTS, LOOSE),
  at('host', attribute('Output_Path|Error_Path'), r`[\w.-]+(?=:\/)`),
];

const OF_USERS = [
  at(
    'user',
    attribute('user|USER|euser|Job_Owner|owner|requestor|Reserve_Owner|LOGNAME|PBS_O_LOGNAME') +
      `|${attribute('acl_users|acl_roots|managers|operators|User_List|Authorized_Users')}`,
    NAMES,
  ),
  at('user', r`\buser:|\[u:|USERCFG\[|\buid=\d+\(|MUserShow\(|MJobSetCreds\([^,\s]+,`, NAME),
  at('user', r`^ADMIN[1-5][ \t]+|\bUSERLIST=|\bUSERS=`, r`[\w.,: -]+`),
  at('user', r`(?:request of|from|by|[:;]) ?`, r`[A-Za-z_][\w.$-]*(?=@[a-z])`, LOOSE),
  at(
    'user',
    r`\b(?:for|of|by|find|requests) [Uu]ser (?:'|&apos;)?|\b[Uu]ser (?:'|&apos;)(?![\w.]+'\(x)`,
    r`[\w$-]+(?:\.\w+)*`,
    LOOSE,
  ),
  at('user', r`\/(?:home\d*|[Uu]sers)\/`, r`[\w$-]+(?:\.\w+)*`, LOOSE),
  at('user', r`${ROW}\S+ +`, r`\S+(?= +${CPU_TIME})`, CELL),
  at('user', ROW, r`\S+(?= +\S+ +\S+ +(?:\d+\*?|--) +(?:\d+|--) )`, CELL),
  at('user', r`^ *\d+ +`, r`[\w.$+-]+(?= +[RSDTZI][sl<N+L]* +[\d:-]+ )`, CELL),
  at('user', r`^(?:\d [A-Z] )?`, r`[\w.$+-]+(?= +\d+ +[\d.]+ +[\d.]+ .* \d+:\d\d)`, CELL),
  at('user', r`^${JOB_NUMBER}[*+_-]? +`, r`[a-z]\S*(?= +[A-Z][A-Za-z]+ +\d+ )`, CELL),
  at('user', FILE_MODE, NAME),
];

const OF_GROUPS = [
  at('group', attribute('group|GROUP|egroup|group_list|acl_groups|Authorized_Groups'), NAMES),
  at(
    'group',
    r`\bgroup:|\[g:|GROUPCFG\[|\b(?:gid|groups)=\d+\(|MJobSetCreds\((?:[^,\s]+,){2}`,
    NAME,
  ),
  at('group', r`${FILE_MODE}\S+ +`, NAME),
];

/** A value that a user chose freely, and that only its format's own punctuation ends. */
function freeText(kind: NameKind, keys: string, inAccounting: string): Position[] {
  return [
    at(kind, r`\b(?:${keys}) = `, r`[^\r\n]+`),
    at(kind, r`"(?:${keys})":\s*"`, r`(?:[^"\\\n]|\\.)+`),
    at(kind, r`<(?:${keys})>`, r`[^<\n]+`),
    at(kind, r`\|(?:${keys})=`, r`[^|\n]+`),
    at(kind, r`[ ;](?:${inAccounting})="?`, r`[^\n]+?(?="?(?: [\w.]+=|\s*$))`),
  ];
}

const OF_ACCOUNTS = [
  ...freeText('account', 'Account_Name|project', 'account|project'),
  at('account', r`\baccount:|\bACCT==|\[p:|ACCOUNTCFG\[|MJobSetCreds\((?:[^,\s]+,){3}`, NAME),
];

const OF_JOBS = [
  ...freeText('job', 'Job_Name|Reserve_Name', 'jobname|resvname'),
  at('job', r`job name = `, r`[^\n]+?(?=, queue = |\r?$)`),
  at('job', r`\bAName: `, r`\S+`),
  at('job', ROW, r`\S+(?= +\S+ +${CPU_TIME})`, CELL),
  at('job', r`${ROW}\S+ +\S+ +`, r`\S+(?= +(?:\d+\*?|--) +(?:\d+|--) )`, CELL),
];

/** Where a name is only recognised: any word may stand here, and those that are names go. */
export const ECHOES: Position[] = [
  at('account', r`[\s>"]-[AP] `, NAME),
  at('job', r`(?:^|[\s>"])-N `, r`[^\s"<|]+`),
  at('job', r`[\s/>"]`, r`[\w.+-]+?(?=\.(?:[oe]\d+|pbs|sh)\b)`),
  at('user', r`(?:^|[\s,="[>])`, r`[\w.$-]+(?=@[a-z])`),
  at('user', r`\b[Uu]ser '?|\/(?:scratch|work|u)\/| -u `, r`[\w$-]+(?=['/,]|\s*$)`),
  // Maui's tables and its line for a job that it has loaded.
  at(
    'user',
    r`^ *${JOB_NUMBER}[*+_-]? +(?![a-z]\S* +[RSDTZI]\S? )|' loaded: +\d+ `,
    r`[^[\n]{1,110}`,
  ),
];

export const POSITIONS = [...OF_HOSTS, ...OF_USERS, ...OF_GROUPS, ...OF_ACCOUNTS, ...OF_JOBS];
