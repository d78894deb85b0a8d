/** Stands where a value was. */
export const LEFT_OUT = '[left out]';

/** These are also the collector's awk patterns, so they keep to what POSIX and JavaScript share. */
export const SECRET_PATTERNS = {
  /** What hooks and daemons print just before a job's environment. */
  dumpLabel: /(env (orig|new)|Variable_List|EnvVariables|Submit Args) ?[:=] */,
  /** Every job's environment has these, whatever label a site's own hook gives it. */
  dumpSign: /(PBS_O_[A-Z]+|PBS_JOBCOOKIE)(=|.: )/,
  dumpStart: /[{]|[A-Za-z_][A-Za-z0-9_]*=/,
  /** `qsub -v NAME=value` shows again among the submit arguments. */
  variablesOption: /[ >]-v/,
  attribute: /^ +[A-Za-z_][A-Za-z0-9_.-]* = /,
  stamp: /^([0-9][0-9].[0-9][0-9]|[A-Z][a-z][a-z] +[0-9])/,
};

const { dumpLabel, dumpSign, dumpStart, variablesOption, attribute, stamp } = SECRET_PATTERNS;

const VARIABLE_LIST = /^ +Variable_List = /;
const SUBMIT_ARGUMENTS = /^ +(Submit_arguments|submit_args) = /;
const JOB_HEADER = /^Job Id: /;

// A broken encoder can leave quotes unescaped, so JSON ends at the brace on a line of its own.
const STRUCTURED: [RegExp, string][] = [
  [/^([ \t]*)("Variable_List":\s*)\{\r?\n[^]*?^\1\}/gm, '$1$2{}'],
  [/("Variable_List":\s*)\{(?:[^"}]|"(?:[^"\\]|\\.)*")*\}/g, '$1{}'],
  [/("Submit_arguments":\s*"(?:[^"\\]|\\.)*?)(?<=[ ">])-v(?:[^"\\]|\\.)*/g, `$1-v ${LEFT_OUT}`],
  [/(<Variable_List>)[^]*?(<\/Variable_List>)/g, `$1${LEFT_OUT}$2`],
  [/(<submit_args>(?:[^<]*? )?-v)[^<]*/g, `$1 ${LEFT_OUT}`],
  [/(\|Variable_List=)(?:[^|\\\n]|\\.)*/g, `$1${LEFT_OUT}`],
  [/(\|Submit_arguments=(?:[^|\n]*? )?-v)(?:[^|\\\n]|\\.)*/g, `$1 ${LEFT_OUT}`],
];

/** One log line, cut where a job's environment begins. Other lines come back unchanged. */
function withoutEnvironmentDump(line: string): string {
  const label = dumpLabel.exec(line);
  if (label) return line.slice(0, label.index + label[0].length) + LEFT_OUT;
  if (dumpSign.test(line)) return line.slice(0, Math.max(line.search(dumpStart), 0)) + LEFT_OUT;
  return (line.includes('qsub ') && withoutVariablesOption(line)) || line;
}

/**
 * Any evidence (a job listing in any format, a log, a pasted session) without job environments.
 * A value that spanned several lines becomes one, so later lines move up.
 */
export function withoutEnvironments(text: string): string {
  const lines = STRUCTURED.reduce((rest, [from, to]) => rest.replace(from, to), text).split('\n');
  const kept: string[] = [];
  for (let at = 0; at < lines.length;) {
    const [line, next] = readRecord(lines, at);
    kept.push(line);
    at = next;
  }
  return kept.join('\n');
}

/** What to keep of the record that starts at this line, and where the next starts. */
function readRecord(lines: string[], at: number): [string, number] {
  const line = lines[at] ?? '';
  const variables = VARIABLE_LIST.exec(line);
  if (variables) return [variables[0] + LEFT_OUT, endOfVariables(lines, at)];
  if (SUBMIT_ARGUMENTS.test(line)) return readSubmitArguments(lines, at);
  if (line.includes(`|Variable_List=${LEFT_OUT}`)) return [line, at + 1];

  const cut = withoutEnvironmentDump(line);
  return [cut, cut !== line && stamp.test(line) ? endOfLogRecord(lines, at) : at + 1];
}

function readSubmitArguments(lines: string[], at: number): [string, number] {
  const end = endOfValue(lines, at);
  const written = lines.slice(at, end).join('\n');
  const joined = written.replace(/\r?\n\t/g, '');
  return [withoutVariablesOption(joined) ?? written, end];
}

function withoutVariablesOption(words: string): string | undefined {
  const option = words.search(variablesOption);
  return option < 0 ? undefined : `${words.slice(0, option + 3)} ${LEFT_OUT}`;
}

/** Torque puts a backslash before a newline that is part of a value. */
function endOfValue(lines: string[], start: number): number {
  for (let at = start + 1; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const ends = attribute.test(line) || line.trim() === '';
    if (ends && !lines[at - 1]?.endsWith('\\')) return at;
  }
  return lines.length;
}

/**
 * PBS prints a value's newlines raw, so a variable can look like the next attribute. The server
 * adds PBS_O_HOST last: where the job has it, the list has not ended before it.
 */
function endOfVariables(lines: string[], start: number): number {
  const firstEnd = endOfValue(lines, start);
  let at = start;
  while (at < lines.length && (at < firstEnd || !JOB_HEADER.test(lines[at] ?? ''))) {
    const end = endOfValue(lines, at);
    const value = lines.slice(at, end).map((line) => line.trim());
    if (value.join('').includes('PBS_O_HOST=')) return end;
    at = end;
    if (lines[at]?.trim() === '' && JOB_HEADER.test(lines[at + 1] ?? '')) break;
  }
  return firstEnd;
}

function endOfLogRecord(lines: string[], start: number): number {
  let at = start + 1;
  while (at < lines.length && lines[at] !== '' && !stamp.test(lines[at] ?? '')) at++;
  return at;
}
