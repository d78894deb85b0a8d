import type { ByteText } from './byte-text';
import { mendAtSigns } from './mend/at-signs';
import { mendLineEnds, mendTypography } from './mend/characters';
import { mendFences } from './mend/fences';
import { mendIndentation } from './mend/indentation';
import { toLines } from './mend/job-values';
import type { Line, Warn } from './mend/line';
import { countNewlines, LONGEST_MENDED, mendAroundPrompts } from './mend/long-text';
import { mendLostIndentation } from './mend/lost-indentation';
import { mendMailQuoting } from './mend/mail-quoting';
import { mendPrefixes } from './mend/prefixes';
import { mendTerminalCodes } from './mend/terminal-codes';
import { mendWrapping } from './mend/wrapping';
import { Output, type Provenance, type Source } from './output';
import { splitByHost } from './session/fan-out';
import { type Passage, splitAtPrompts } from './session/passages';

export interface Session {
  outputs: Output[];
  /** What was ambiguous about the text, with its cause, for the admin to read. */
  warnings: string[];
}

/** The last damage to be done is the first to be undone. */
const MENDS: ((lines: Line[], warn: Warn) => Line[])[] = [
  mendTerminalCodes,
  mendMailQuoting,
  mendFences,
  mendPrefixes,
  mendIndentation,
  mendAtSigns,
  mendWrapping,
  mendLostIndentation,
];

/** A longer file is judged by a sample from each end. */
const LONGEST_SEARCHED = 512 * 1024;
const SAMPLE_LENGTH = 64 * 1024;
const MOST_WARNINGS = 10;

interface Reading {
  /** Left out when the lines needed neither mending nor splitting. */
  passages?: Passage[];
  warnings: string[];
}

function mendLines(lines: Line[], warn: Warn): Line[] {
  return MENDS.reduce((mended, mend) => mend(mended, warn), lines);
}

function textOf(lines: Line[]): ByteText {
  return lines.map((line) => `${line.text}\n`).join('');
}

function read(text: ByteText, provenance: Provenance): Reading {
  const warnings: string[] = [];
  const warn: Warn = (line, cause) => {
    if (warnings.length < MOST_WARNINGS) warnings.push(`Line ${line.number} ${cause}.`);
  };
  const mend = (lines: Line[]): Line[] => mendLines(lines, warn);
  const split = (lines: Line[]): Passage[] =>
    splitAtPrompts(lines, provenance, warn).flatMap((passage) => splitByHost(passage, warn));
  if (text.length > LONGEST_MENDED) {
    return { passages: split(mendAroundPrompts(text, mend, warn)), warnings };
  }

  const original = toLines(text, warn);
  const passages = split(mend(original));
  const lines = passages[0]?.lines ?? [];
  const isUntouched =
    lines.length === original.length && lines.every((line, index) => line === original[index]);
  return isUntouched ? { warnings } : { passages, warnings };
}

/** Whole lines from each end. The last ones start with a record, so that no value is cut. */
function sampleOf(text: ByteText): ByteText {
  if (text.length <= LONGEST_SEARCHED) return text;
  const head = text.slice(0, text.lastIndexOf('\n', SAMPLE_LENGTH) + 1 || SAMPLE_LENGTH);
  const tail = text.slice(-SAMPLE_LENGTH);
  return head + tail.slice(Math.max(tail.indexOf('\n\n'), tail.indexOf('\n')) + 1);
}

function mendCharacters(text: ByteText, { stream }: Provenance): ByteText {
  const mend = (part: ByteText): ByteText =>
    stream ? mendLineEnds(part) : mendTypography(mendLineEnds(part));
  const sample = sampleOf(text);
  return mend(sample) === sample ? text : mend(text);
}

function toOutput(source: Source, { provenance, lines, promptLine }: Passage): Output {
  const numbers: number[] = [];
  for (const { text, number } of lines) {
    const last = number + countNewlines(text);
    for (let each = number; each <= last; each++) numbers.push(each);
  }
  return new Output(source, provenance, textOf(lines), numbers, promptLine);
}

/** Whether a file that starts like this would be changed or split by `splitSession`. */
export function needsMending(head: ByteText): boolean {
  const lines = head.slice(0, head.lastIndexOf('\n') + 1 || head.length);
  return mendCharacters(lines, {}) !== lines || read(lines, {}).passages !== undefined;
}

/** The text with its damage undone and its prompts kept, so that a name in it can be found. */
export function mendText(damaged: ByteText): ByteText {
  const text = mendCharacters(damaged, {});
  if (text.length > LONGEST_MENDED || !read(sampleOf(text), {}).passages) return text;
  const ignore = (): void => undefined;
  return textOf(mendLines(toLines(text, ignore), ignore));
}

/** Mends a file's text and splits it at shell prompts. A clean file is one output. */
export function splitSession(source: Source, provenance: Provenance): Session {
  const text = mendCharacters(source.text, provenance);
  const isLong = text.length > LONGEST_SEARCHED;
  const isWhole = provenance.stream !== undefined || (isLong && !read(sampleOf(text), {}).passages);
  const { passages, warnings }: Reading = isWhole ? { warnings: [] } : read(text, provenance);
  const outputs = passages?.map((passage) => toOutput(source, passage));
  return { outputs: outputs ?? [new Output(source, provenance, text)], warnings };
}
