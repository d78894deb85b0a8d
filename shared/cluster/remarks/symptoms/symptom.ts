import type { Comment } from '../pastes';
import type { Words } from '../phrases';

/** A fault as people describe it when they have no error to quote. */
export interface Symptom extends Comment {
  /** Any of these may stand in one sentence. */
  told: Words[];
  /** What the paste must also be about, anywhere in it. */
  about?: Words;
  /** A line that holds this is about something else. */
  unless?: Words;
  /** It says so little that any error or symptom beside it says more. */
  isLastResort?: boolean;
}

export const NOT =
  "(?:not|never|no longer|cannot|\\w+n['’]t|(?:do|does|did|ca|could|wo|would|is|are|was|has|have)nt|unable to|fail(?:s|ed|ing)? to)";
export const JOB = '(?:sub)?jobs?';
export const FAILS = `(?:fail\\w*|errors?|crash\\w*|hangs?|dies|breaks?|${NOT} (?:work|run)\\w*)`;
