/* Just enough of what schedulers print to tell where one of their lines begins. */

const TIME = String.raw`\d\d:\d\d:\d\d`;
const DAEMON_STAMP = String.raw`\d\d/\d\d/\d{4} ${TIME}(?:\.\d{1,6})?(?:;\w{1,4};| +[SLMA] )`;
const MAUI_STAMP = String.raw`\d\d/\d\d ${TIME} (?=[A-Z_]\w*[:(])`;

/** A whole stamp of a daemon, accounting, tracejob or Maui record. */
export const STAMP = `(?:${DAEMON_STAMP}|${MAUI_STAMP})`;

/** The start of a record in any of those logs, in Moab's or in syslog. A mailer may break after its date. */
export const LOG_RECORD = new RegExp(
  String.raw`^(?:\d\d/\d\d(?:/\d{4})? |\d{4}-\d\d-\d\dT|[A-Z][a-z]{2} [ \d]\d )${TIME}|^\d\d/\d\d/\d{4}$`,
);

/** `name = value`, as in the long listings. */
export const ATTRIBUTE = /^ {2,12}[A-Za-z][\w.-]* =(?: |$)/;

/** Python prints a line of source under this, which may well look like an attribute. */
export const TRACEBACK_FRAME = /^ *File "[^"]+", line \d/;

/** Lines that are never indented. */
export const HEADING =
  /^(?:Job Id: |Job: \d|checking (?:job|node) |job is deferred|(?:create|set) (?:queue|node|server|sched) |(?:Server|Queue|Resv ID): \S+$|vnode +state |Job (?:id|ID) +\w|State: +\w|(?:ACTIVE JOBS|active jobs)-)/;

/** Torque and Moab print a whole document on one line. */
export const XML = /^<Data>/;

/** A job in one of qstat's tables. */
export const JOB_ROW = /^\d+(?:\[\d*\])?\.[A-Za-z][\w.*-]* +\S+ +\S/;

/** What people put in place of the lines that they leave out. */
export const ELISION =
  /^[ \t]*(?:\^C.*|[[<({]? ?(?:\.{2,}|(?:\. ){2,}\.?|[.:]|\xe2\x8b\xae) ?[\]>)}]?|[-[<({.*~ ]+(?:[\w ]{0,30} )?(?:snip\w*|cut|trimmed|truncated|omitted|removed|skipped|clipped|more(?: lines)?|etc|and so on)\b[\w ]{0,30}[-\]>)}.*~ ]*(?:View entire message)?)$/i;

/** A row of ps in one of its usual layouts, or its header. */
const PROCESS_ROW =
  /^ *\d+ +\S+ +[DIRSTZt]\S{0,5} |^\S+ +\d+ +[\d.]+ +[\d.]+ |^ *\d+ +\S+ +\d+:\d\d|^[\w %]*\bPID\b/;

/** Whether any user may have chosen how this line ends: a process's arguments, a log's message. */
export function mayEndInUsersText(text = ''): boolean {
  return PROCESS_ROW.test(text) || LOG_RECORD.test(text);
}
