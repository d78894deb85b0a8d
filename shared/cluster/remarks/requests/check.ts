import type { Dialect } from '../../../formats/dialect';
import type { Comment, Paste } from '../pastes';
import type { Request } from './request';

/** What a request is judged against. */
export interface Setting {
  paste: Paste;
  /** By what the paste shows besides its requests, which may be in the wrong one. */
  dialect?: Dialect;
  /** The names that all its requests give to `-l`. */
  resources: Set<string>;
  /** It shows a command being refused. */
  isRefused: boolean;
  /** It shows that, or somebody says that something fails. */
  hasFailed: boolean;
  /** It shows or says that a job waits. */
  isWaiting: boolean;
  says(...ids: string[]): boolean;
}

export type Check = (request: Request, setting: Setting) => Comment | undefined;

const LONGEST_SHOWN = 40;

/** A word of the request, for a sentence. */
export function shown(word: string): string {
  const short = word.length > LONGEST_SHOWN ? `${word.slice(0, LONGEST_SHOWN)}…` : word;
  return `\`${short.replaceAll('`', '')}\``;
}

/** A shell or a template may yet replace it, so its form proves nothing. */
export function isUnexpanded(value: string): boolean {
  return /[${}<>]|%[(sd]|\.\.\./.test(value);
}

/** The check for a mistake that the options show by their form alone. */
export function whenWritten(form: RegExp, comment: Comment): Check {
  return ({ program, written }) => (program === 'qsub' && form.test(written) ? comment : undefined);
}

export function onlyIf(holds: (setting: Setting) => boolean, check: Check): Check {
  return (request, setting) => (holds(setting) ? check(request, setting) : undefined);
}

/** What may well be meant so, or be an example, is remarked on only beside a failure. */
export function afterFailure(check: Check): Check {
  return onlyIf(({ hasFailed }) => hasFailed, check);
}
