import { readPrompt } from '../session/prompt';
import { ATTRIBUTE, HEADING, LOG_RECORD } from './landmarks';
import { isBlank, type Line } from './line';

/** A terminal breaks a line at its last column, and a mailer at the last space before that. */
export interface Wrap {
  width: number;
  by: 'terminal' | 'mailer';
}

const NARROWEST = 58;
const WIDEST = { mailer: 100, terminal: 320 };

/** `Messages:` and the like, in Maui's, Moab's and momctl's reports. */
const LABEL = /^[A-Z][\w[\]]*(?: {1,3}[A-Za-z]+){0,3}:(?: |$)/;
const TABLE_ROW = /^(?:-{4,} +-{2}|\d+(?:\[\d*\])?\.[\w.*-]+ +\S+ +\S)/;
/** `qstat -n` and `-s` put a job's nodes and comment under its row. */
const NOTE_UNDER_ROW = /^ {3,4}\S/;
const OTHER_START = /^(?:\t|#(?:\s|$)|[A-Za-z][\w.-]* = |(?:create|set) \w+ )/;

export function widthOf({ text, margin }: Line): number {
  // Bytes that continue a character take no column.
  return margin + text.length - (text.match(/[\x80-\xbf]/g)?.length ?? 0);
}

function isKnownLine({ text }: Line): boolean {
  return [LOG_RECORD, ATTRIBUTE, HEADING, LABEL, TABLE_ROW].some((start) => start.test(text));
}

function isTableRow({ text }: Line): boolean {
  return (text.match(/\S {2,}(?=\S)/g)?.length ?? 0) >= 5;
}

/** Whether two lines are rows of one table: their second and third cells line up. */
function linesUp(one: Line, other: Line): boolean {
  const cells = /^(( *\S+ +)\S+)( +)(\S+)/;
  const [a, b] = [one, other].map(({ text }) => cells.exec(text.slice(0, 120)));
  if (!a || !b) return false;
  const edges = ([all, second = '', first = '', gap = '']: RegExpExecArray): number[] =>
    [first, second, second + gap, all].map((part) => part.length);
  const same = edges(a).map((edge, index) => edge === edges(b)[index]);
  return same.slice(0, 2).includes(true) && same.slice(2).includes(true);
}

/** Whether `line` begins something new, rather than going on with what began at `first`. */
export function startsAfresh(line: Line, first: Line, by: Wrap['by']): boolean {
  const { text } = line;
  if (text === '' || LOG_RECORD.test(text) || readPrompt(text)?.isCertain) return true;
  if (by === 'mailer' && text.startsWith(' ')) return true;
  if (LOG_RECORD.test(first.text)) return /^(?:\t|Job Id: | {16})/.test(text);
  if (ATTRIBUTE.test(text) || /^(?:\t| {8}\S)/.test(text)) return true;
  if (ATTRIBUTE.test(first.text)) return HEADING.test(text);
  if (HEADING.test(text) || LABEL.test(text) || OTHER_START.test(text)) return true;
  if (TABLE_ROW.test(text) || (TABLE_ROW.test(first.text) && NOTE_UNDER_ROW.test(text)))
    return true;
  return !LABEL.test(first.text) && linesUp(first, line);
}

/** Prose is left as it is, since the line after a full one may be the first of an output. */
export function mayGoOn(first: Line, next: Line, { width, by }: Wrap): boolean {
  if (by === 'terminal') return true;
  if (readPrompt(first.text)) return /^[-/|"']/.test(next.text) || widthOf(first) > width - 12;
  return isKnownLine(first) || /^\s|^\w+: |^[^#].*(?:\S {2,}\S|[=<])/.test(first.text);
}

/** Whether the wrap would have broken the line between these two. */
export function isFull(line: Line, next: Line, { width, by }: Wrap): boolean {
  if (by === 'terminal') return widthOf(line) === width && widthOf(next) <= width;
  // A break swallows a whole gap between columns, which may be as wide as any other in the line.
  const gaps = line.text.trimStart().match(/ +/g) ?? [];
  const gap = gaps.reduce((widest, each) => Math.max(widest, each.length), 1);
  return widthOf(line) + gap + next.text.search(/ |$/) > width;
}

/** A mailer leaves a word that is too long as it is. */
function couldBreak({ text }: Line): boolean {
  return /\S +\S/.test(text.slice(0, NARROWEST)) || /\S +\S/.test(text.slice(NARROWEST - 2));
}

/**
 * Finds how the lines were wrapped, if they were. The sign is that a scheduler's lines never pass
 * some width, and that those which reach it are followed by something that starts no line.
 */
export function findWrap(lines: Line[]): Wrap | undefined {
  let width = 0;
  const breaks: [Line, Line][] = [];
  for (const [index, line] of lines.entries()) {
    if (line.inJobValue || !isKnownLine(line)) continue;
    if (couldBreak(line)) width = Math.max(width, widthOf(line));
    const next = lines[index + 1];
    // qstat folds its own values after a comma.
    if (!next || isBlank(next) || (line.text.endsWith(',') && ATTRIBUTE.test(line.text))) continue;
    if (!startsAfresh(next, line, 'terminal') && !isTableRow(next)) breaks.push([line, next]);
  }
  if (width < NARROWEST) return undefined;

  const count = (by: Wrap['by']): number =>
    breaks.filter(([line, next]) => isFull(line, next, { width, by })).length;
  const [exact, loose] = [count('terminal'), count('mailer')];
  const by = exact * 2 >= loose ? 'terminal' : 'mailer';
  const isWrapped = loose >= 2 && loose * 2 >= breaks.length && width <= WIDEST[by];
  return isWrapped ? { width, by } : undefined;
}
