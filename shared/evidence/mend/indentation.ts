import { readPrompt } from '../session/prompt';
import { HEADING, LOG_RECORD } from './landmarks';
import { cutMargin, isBlank, type Line, mendRuns } from './line';

const FIRST_OF_NODE = /^[ \t]+(?:Mom|state) = /;

function indentOf({ text }: Line): number {
  return text.search(/[^ \t]|$/);
}

function belongsAtMargin(line: Line, next: Line | undefined): boolean {
  if (line.inJobValue || isBlank(line)) return false;
  const { text } = line;
  if (HEADING.test(text) || LOG_RECORD.test(text) || readPrompt(text)?.isCertain) return true;
  return /^[\w.[\]-]+$/.test(text) && FIRST_OF_NODE.test(next?.text ?? '');
}

function dedent(run: Line[]): Line[] {
  const filled = run.filter((line) => !isBlank(line));
  const depth = filled.reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  const indent = filled[0]?.text.slice(0, depth) ?? '';
  if (!filled.every((line) => line.text.startsWith(indent))) return run;
  const shifted = run.map((line) => cutMargin(line, Math.min(depth, line.text.length)));
  return shifted.some((line, index) => belongsAtMargin(line, shifted[index + 1])) ? shifted : run;
}

/** Shifts back a block that was indented as a whole, as forums mark code. */
export function mendIndentation(lines: Line[]): Line[] {
  return mendRuns(lines, (line) => line.text === '' || indentOf(line) > 0, dedent);
}
