import { type Line, withText } from './line';

// List archives write "user at host". Schedulers say "at" too, so only these places are mended.
const PLACES = [
  /^(?:\(\S{1,40}\) )?\[[\w.-]{1,32}(?= at [\w.-]+[ :\]])/,
  /^[\w.-]{1,32}(?= at [\w.-]+:[~/])/,
  /\b(?:PBS_Server|Scheduler|Server|Comm)(?= at (?!request\b)[\w-])/,
  /(?:_Owner(?: ?= ?|>|":\s?")|\bacl_users \+?= |\bowner = |\brequestor=|\bowner=|\brequest of )[\w.-]{1,32}(?= at \w)/,
  /\b(?:received from|, from|managers \+?=|operators \+?=) [\w.-]{1,32}(?= at [\w*])/,
  /\b\d+(?:\[\d*\])?\.[A-Za-z][\w.-]{0,80}(?= at [A-Za-z][\w-]*[\d.])/,
];
const ADDRESS = new RegExp(`(${PLACES.map((place) => place.source).join('|')}) at `, 'g');

/** Puts back the `@` that a mailing list's archive took out. */
export function mendAtSigns(lines: Line[]): Line[] {
  return lines.map((line) =>
    line.text.includes(' at ') && !line.text.includes('@') && !line.inJobValue
      ? withText(line, line.text.replace(ADDRESS, '$1@'))
      : line,
  );
}
