/** PBS logs have no severity (the event bits are topics), so the words of a line decide. */
export type Level = 'error' | 'warning';

const ERROR_WORDS = [
  'error(?:$|[^_a-z])',
  'failed',
  'failure',
  'fatal',
  'rejected',
  'reject reply',
  'denied',
  'unable to',
  'traceback',
  'exception',
  'out of memory',
  'no space left',
  'segfault',
  'not responding',
  'lost communication',
];

const WARNING_WORDS = [
  'warn',
  'alert',
  'cannot',
  'could not',
  'abort',
  'timed out',
  'exceeded',
  'insufficient',
  'can never run',
  'node down',
  'offline',
  'requeu',
  'job rerun',
  'preempted',
  'exit_status=[1-9-]',
];

/** For JavaScript and ripgrep alike, ignoring case: lines of this level or worse. */
export const LEVEL_PATTERNS: Record<Level, string> = {
  error: ERROR_WORDS.join('|'),
  warning: [...ERROR_WORDS, ...WARNING_WORDS].join('|'),
};

const ERROR = new RegExp(LEVEL_PATTERNS.error, 'im');
const WARNING = new RegExp(LEVEL_PATTERNS.warning, 'im');

export function levelOf(text: string): Level | undefined {
  if (ERROR.test(text)) return 'error';
  return WARNING.test(text) ? 'warning' : undefined;
}
