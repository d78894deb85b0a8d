import { ATTRIBUTE, HEADING, LOG_RECORD, STAMP } from './landmarks';
import { cutMargin, type Line, mendRuns } from './line';

// A path, a name with an extension, or a log's name.
const FILE = String.raw`(?:[\w.+~@-]{0,80}(?:/[\w.+@-]{1,80}){1,20}|[\w+-]{1,80}(?:\.\w{1,8}){1,3}|\d{8})`;

const BEFORE_STAMP = new RegExp(
  String.raw`^(?:${FILE}[:-])?(?: {0,8}\d{1,9}(?:[:-]|[ \t]{1,4}))?(?=${STAMP})`,
);
// Error messages also start with a file's name, but one space follows their colon.
const FILE_NAME = new RegExp(`^${FILE}:(?! \\S)`);
const LINE_NUMBER = /^(?:(\d{1,9})[:-]| {0,8}(\d{1,9})(?:\t| |$))/;

function cut(line: Line, prefix: RegExp): Line {
  return cutMargin(line, prefix.exec(line.text)?.[0].length ?? 0);
}

function isLandmark({ text, inJobValue }: Line): boolean {
  return !inJobValue && (ATTRIBUTE.test(text) || HEADING.test(text) || LOG_RECORD.test(text));
}

function cutFileNames(run: Line[]): Line[] {
  const rest = run.map((line) => cut(line, FILE_NAME));
  const names = new Set(run.map((line) => FILE_NAME.exec(line.text)?.[0]));
  const isGrep = names.size < run.length && rest.some(({ text }) => /^(?:\S|\s\s)/.test(text));
  return (isGrep && !run.some((line) => line.inJobValue)) || rest.some(isLandmark) ? rest : run;
}

/** Tables also start with rising numbers, but not before a landmark, a colon or a tab. */
function cutLineNumbers(run: Line[]): Line[] {
  const numbers = run.map((line) => parseInt(line.text, 10));
  const falls = numbers.filter((number, index) => number <= (numbers[index - 1] ?? 0)).length;
  const rest = run.map((line) => cut(line, LINE_NUMBER));
  if (falls * 2 < run.length && rest.some(isLandmark)) return rest;
  const isMarked = run.some(({ text }) => /^(?:\d+:(?!\d\d:)| *\d+\t)/.test(text));
  const isSeveral = run.length > 1 || /^ +1\t/.test(run[0]?.text ?? '');
  return isMarked && falls === 0 && isSeveral ? rest : run;
}

/** Removes the file names and line numbers that grep, `cat -n` and editors put before lines. */
export function mendPrefixes(lines: Line[]): Line[] {
  const unnamed = mendRuns(lines, (line) => FILE_NAME.test(line.text), cutFileNames);
  return mendRuns(unnamed, (line) => LINE_NUMBER.test(line.text), cutLineNumbers).map((line) =>
    line.inJobValue ? line : cut(line, BEFORE_STAMP),
  );
}
